import { useState } from 'react';
import { links } from '../../shared/links.ts';
import { runTitle } from '../../shared/run/title.ts';
import type { RunView } from '../../shared/run/view.ts';
import { change } from '../api/client.ts';
import { useQuery } from '../api/queries.ts';
import { Button } from '../ui/Button.tsx';
import { CopyButton } from '../ui/CopyButton.tsx';
import { Dialog } from '../ui/Dialog.tsx';
import { Facts } from '../ui/Facts.tsx';
import { Group } from '../ui/List.tsx';
import type { RouteProps } from '../ui/location.ts';
import { Notice, Problem, Unanswered } from '../ui/Notice.tsx';
import { Column, Screen } from '../ui/Screen.tsx';
import { Status, shownStatus } from '../ui/Status.tsx';
import { Elapsed } from '../ui/Time.tsx';
import { useAttempt } from '../ui/use-attempt.ts';
import { isLive, startedBy } from './progress.ts';
import { Steps } from './Steps.tsx';

function FittingButton({ run, onResume }: { run: RunView; onResume(): void }) {
  const [approval] = run.approvals;
  const linkTo = (link: string, label: string) => (
    <a className="button primary" href={link}>
      {label}
    </a>
  );
  if (approval) return linkTo(links.approval({ ...approval, runId: run.runId }), 'Review');
  if (run.status === 'failed' || run.status === 'interrupted') {
    return (
      <Button look="primary" onClick={onResume}>
        {run.status === 'failed' ? 'Retry failed steps' : 'Resume'}
      </Button>
    );
  }
  return !isLive(run) && run.report && linkTo(links.brief(run.report), 'Open report');
}

function Heading({ run }: { run: RunView }) {
  const project = run.origin.action?.project;
  return (
    <div>
      <h2 className="page-title">{runTitle(run)}</h2>
      <Facts
        facts={{
          Status: <Status state={shownStatus(run)} />,
          Elapsed: (run.endedAt || isLive(run)) && <Elapsed from={run.createdAt} to={run.endedAt} />,
          Workflow: run.workflow,
          Project: project && (
            <a className="link" href={links.project(project.filename)}>
              {project.title}
            </a>
          ),
          'Started by': startedBy(run),
        }}
      />
    </div>
  );
}

function Explanation({ run: { status, error, waitingFor, origin, nodes } }: { run: RunView }) {
  const waits = origin.action ? ' The action is still in Waiting.' : '';
  if (status === 'failed') {
    return <Problem message={error ?? 'The run failed.'} advice={`A retry keeps the steps that completed.${waits}`} />;
  }
  if (status === 'interrupted') {
    const repeated = Object.keys(nodes).filter((id) => nodes[id]?.startedAt && nodes[id].state !== 'completed');
    return (
      <Notice tone="attention">
        Tarmac stopped while this was running. Resuming keeps the steps that completed
        {repeated.length > 0 && ` and repeats ${repeated.join(', ')}`}.{waits}
      </Notice>
    );
  }
  const note = status === 'pending' ? waitingFor && `Waiting for ${waitingFor}` : error;
  return note && <Notice>{note}</Notice>;
}

export function RunScreen({ parts: [runId = ''] }: RouteProps) {
  const answer = useQuery('get_run', { run_id: runId });
  const { attempt, error } = useAttempt();
  const [cancelling, setCancelling] = useState(false);
  const run = answer.data;
  const tools = run && (
    <>
      <CopyButton label="Copy folder path" text={run.cwd} />
      {run.status !== 'completed' && run.status !== 'cancelled' && (
        <Button onClick={() => setCancelling(true)}>Cancel run</Button>
      )}
      <FittingButton run={run} onResume={() => attempt(() => change('resume_run', { run_id: runId }))} />
    </>
  );

  return (
    <Screen title={run ? runTitle(run) : 'Run'} parent={{ title: 'Runs', link: links.runs() }} tools={tools}>
      <Column link={links.run(runId)}>
        {error && <Problem message={error} />}
        {run ? (
          <>
            <Heading run={run} />
            <Explanation run={run} />
            <Group title="Steps">
              <Steps run={run} />
            </Group>
          </>
        ) : (
          <Unanswered {...answer} />
        )}
      </Column>
      {cancelling && (
        <Dialog
          grave
          title="Cancel this run?"
          verb="Cancel run"
          onSubmit={() => change('cancel_run', { run_id: runId })}
          onClose={() => setCancelling(false)}
        >
          <p>
            It stops for good. Files that it changed stay changed
            {run?.origin.action && ', and the action returns to its list'}.
          </p>
        </Dialog>
      )}
    </Screen>
  );
}
