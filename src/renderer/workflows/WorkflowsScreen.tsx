import { CircleAlert, Clock, Workflow } from 'lucide-react';
import { groupBy } from '../../shared/collections.ts';
import { links } from '../../shared/links.ts';
import type { WorkflowFile } from '../../shared/operations/inspection.ts';
import { useQuery } from '../api/queries.ts';
import { ClearFilter, Filter, matches } from '../ui/Filter.tsx';
import { copyLink, openFile } from '../ui/files.ts';
import type { RouteProps } from '../ui/location.ts';
import { Empty, Unanswered } from '../ui/Notice.tsx';
import { useRemembered } from '../ui/remembered.ts';
import { Rows } from '../ui/rows/Rows.tsx';
import { Column, Screen } from '../ui/Screen.tsx';
import { Status, shownStatus } from '../ui/Status.tsx';
import { linkOf, sourceOf, useHistory } from './about.ts';
import { WorkflowScreen } from './WorkflowScreen.tsx';
import './workflows.css';

const ORDER = ['project', 'vault', 'global', 'bundled'];

function WorkflowRow({ workflow }: { workflow: WorkflowFile }) {
  const { name, description, errors } = workflow;
  const { lastRun, schedule } = useHistory(workflow);
  return (
    <div className="row">
      <span className="clipped workflow-name">{name}</span>
      <span className="meta clipped row-aside">
        {errors[0]?.replace(/^.*[\\/](?=[^\\/]+\.ya?ml)/, '') ?? description}
      </span>
      <span className="row-end meta">
        {schedule?.words && (
          <span className="status">
            <Clock />
            {schedule.words}
          </span>
        )}
        {errors.length > 0 ? (
          <span className="status tone-danger">
            <CircleAlert />
            Invalid
          </span>
        ) : (
          lastRun && <Status state={shownStatus(lastRun)} />
        )}
      </span>
    </div>
  );
}

function WorkflowList({ link, workflows }: { link: string; workflows: WorkflowFile[] }) {
  const [filter, setFilter] = useRemembered('workflows filter', '');
  const shown = workflows
    .filter(({ name, description }) => matches(filter, name, description))
    .sort((a, b) => ORDER.indexOf(a.source) - ORDER.indexOf(b.source));
  const none = (
    <Empty icon={Workflow} text="No workflow matches.">
      <ClearFilter onChange={setFilter} />
    </Empty>
  );
  return (
    <Screen title="Workflows" tools={<Filter value={filter} onChange={setFilter} />}>
      <Rows
        label="Workflows"
        link={link}
        sections={[...groupBy(shown, sourceOf)].map(([title, items]) => ({ key: title, title, items }))}
        keyOf={linkOf}
        linkOf={linkOf}
        commands={([one]) => ({
          openFile: one.file !== undefined && (() => openFile(one.file ?? '')),
          copyLink: () => copyLink(linkOf(one)),
        })}
        below={shown.length === 0 ? none : <p className="meta">To make your own, duplicate one and edit its file.</p>}
      >
        {(workflow) => <WorkflowRow workflow={workflow} />}
      </Rows>
    </Screen>
  );
}

export function WorkflowsScreen({ link, parts: [name, file] }: RouteProps) {
  const answer = useQuery('browse_workflows', {}, { on: [] });
  const workflows = answer.data?.workflows;
  if (workflows && name === undefined) return <WorkflowList link={link} workflows={workflows} />;
  const named = workflows?.filter((one) => one.name === name);
  const chosen = named?.find((one) => linkOf(one) === link) ?? named?.find((one) => !file || one.file === file);
  if (chosen) return <WorkflowScreen key={link} link={link} workflow={chosen} />;
  return (
    <Screen title={name ?? 'Workflows'} parent={name ? { title: 'Workflows', link: links.workflows() } : undefined}>
      <Column link={link}>
        {workflows && !answer.stale ? (
          <Empty icon={Workflow} text="There is no workflow of this name." />
        ) : (
          <Unanswered {...answer} />
        )}
      </Column>
    </Screen>
  );
}
