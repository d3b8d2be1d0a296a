import { links } from '../../shared/links.ts';
import type { OutputOf } from '../../shared/operations/index.ts';
import { ActionList } from '../actions/ActionList.tsx';
import { AddLine } from '../actions/AddLine.tsx';
import { change } from '../api/client.ts';
import { useQuery } from '../api/queries.ts';
import { Button } from '../ui/Button.tsx';
import { CopyButton } from '../ui/CopyButton.tsx';
import { dayInWords, useToday } from '../ui/dates.ts';
import { Facts } from '../ui/Facts.tsx';
import { Group } from '../ui/List.tsx';
import type { RouteProps } from '../ui/location.ts';
import { Markdown, withoutTitle } from '../ui/Markdown.tsx';
import { Problem, Unanswered } from '../ui/Notice.tsx';
import { Column, Screen } from '../ui/Screen.tsx';
import { Due } from '../ui/Time.tsx';
import { toastWithUndo } from '../ui/toast.ts';
import { useAttempt } from '../ui/use-attempt.ts';
import { DoneActions } from './DoneActions.tsx';
import { isOpen } from './folders.ts';

type ProjectDetail = OutputOf<'get_project'>;

const LATER = { waiting: 'Waiting', deferred: 'Deferred', incubating: 'Someday' };

function Heading({ title, area, folder, fields }: ProjectDetail) {
  const today = useToday();
  const day = (key: string) => fields[key] && dayInWords(fields[key], today);
  const open = isOpen(folder);
  return (
    <div>
      <h2 className="page-title">{title}</h2>
      <Facts
        facts={{
          Area: area,
          Folder: folder === 'incubator' && 'Incubator',
          Due: open && fields.due && <Due day={fields.due} />,
          Reviewed: open && day('last_reviewed'),
          Completed: day('completed'),
          Descoped: day('descoped'),
          Repository: fields.repo,
        }}
      />
    </div>
  );
}

function OpenActions({ filename, folder, actions }: ProjectDetail) {
  const contexts = useQuery('vault_status', {}).data?.contexts ?? [];
  const inState = (wanted: string) => actions.filter(({ state }) => state === wanted);
  const next = inState('next');
  const open = isOpen(folder);
  return (
    <>
      {(open || next.length > 0) && (
        <Group title="Next actions" count={next.length}>
          <ActionList actions={next} showContext />
          {open && <AddLine contexts={contexts} usual={next[0]?.context} project={filename} />}
        </Group>
      )}
      {Object.entries(LATER).map(
        ([state, title]) =>
          inState(state).length > 0 && (
            <Group key={state} title={title} count={inState(state).length}>
              <ActionList actions={inState(state)} />
            </Group>
          ),
      )}
    </>
  );
}

export function ProjectScreen({ parts: [filename = ''] }: RouteProps) {
  const answer = useQuery('get_project', { title: filename });
  const { attempt, error } = useAttempt();
  const project = answer.data;
  const notes = withoutTitle(project?.body ?? '');
  const complete = () => change('complete_project', { title: filename }).then(() => toastWithUndo('Project completed'));
  const tools = project && (
    <>
      <CopyButton label="Copy path" text={project.path} />
      {project.folder === 'active' && <Button onClick={() => attempt(complete)}>Complete project</Button>}
    </>
  );

  return (
    <Screen title={project?.title ?? filename} parent={{ title: 'Projects', link: links.projects() }} tools={tools}>
      <Column link={links.project(filename)}>
        {error && <Problem message={error} />}
        {project ? (
          <>
            <Heading {...project} />
            <OpenActions {...project} />
            <DoneActions filename={project.filename} />
            {notes && (
              <Group title="Notes">
                <Markdown text={notes} />
              </Group>
            )}
          </>
        ) : (
          <Unanswered {...answer} />
        )}
      </Column>
    </Screen>
  );
}
