import { CircleAlert, Clock, Workflow } from 'lucide-react';
import { groupBy } from '../../../shared/collections.ts';
import { links } from '../../../shared/links.ts';
import type { WorkflowFile } from '../../../shared/operations/inspection.ts';
import { useOperation } from '../../data/query/use-operation.ts';
import { ClearFilter, Filter, matchesFilter } from '../../ui/controls/Filter.tsx';
import { Empty, LoadingOrError } from '../../ui/feedback/Notice.tsx';
import { Column, Screen } from '../../ui/layout/Screen.tsx';
import { Rows } from '../../ui/rows/Rows.tsx';
import type { RouteProps } from '../../ui/state/location.ts';
import { useSessionState } from '../../ui/state/session.ts';
import { copyLink, openFile } from '../files/files.ts';
import { getDisplayStatus, Status } from '../run-status/Status.tsx';
import { WorkflowScreen } from './WorkflowScreen.tsx';
import { describeSource, getWorkflowLink, useWorkflowActivity } from './workflow-info.ts';
import './workflows.css';

const ORDER = ['project', 'vault', 'global', 'bundled'];

function WorkflowRow({ workflow }: { workflow: WorkflowFile }) {
  const { name, description, errors } = workflow;
  const { lastRun, schedule } = useWorkflowActivity(workflow);
  return (
    <div className="row">
      <span className="clipped workflows-name">{name}</span>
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
          lastRun && <Status state={getDisplayStatus(lastRun)} />
        )}
      </span>
    </div>
  );
}

function WorkflowList({ link, workflows }: { link: string; workflows: WorkflowFile[] }) {
  const [filter, setFilter] = useSessionState('workflows filter', '');
  const shown = workflows
    .filter(({ name, description }) => matchesFilter(filter, name, description))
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
        sections={[...groupBy(shown, describeSource)].map(([title, items]) => ({ key: title, title, items }))}
        keyOf={getWorkflowLink}
        linkOf={getWorkflowLink}
        commands={([workflow]) => ({
          openFile: workflow.file !== undefined && (() => openFile(workflow.file ?? '')),
          copyLink: () => copyLink(getWorkflowLink(workflow)),
        })}
        below={shown.length === 0 ? none : <p className="meta">To make your own, duplicate one and edit its file.</p>}
      >
        {(workflow) => <WorkflowRow workflow={workflow} />}
      </Rows>
    </Screen>
  );
}

export function WorkflowsScreen({ link, parts: [name, file] }: RouteProps) {
  const answer = useOperation('browse_workflows', {});
  const workflows = answer.data?.workflows;
  if (workflows && name === undefined) return <WorkflowList link={link} workflows={workflows} />;
  const named = workflows?.filter((workflow) => workflow.name === name);
  const chosen =
    named?.find((workflow) => getWorkflowLink(workflow) === link) ??
    named?.find((workflow) => !file || workflow.file === file);
  if (chosen) return <WorkflowScreen key={link} link={link} workflow={chosen} />;
  return (
    <Screen title={name ?? 'Workflows'} parent={name ? { title: 'Workflows', link: links.workflows() } : undefined}>
      <Column link={link}>
        {workflows && !answer.isStale ? (
          <Empty icon={Workflow} text="There is no workflow of this name." />
        ) : (
          <LoadingOrError {...answer} />
        )}
      </Column>
    </Screen>
  );
}
