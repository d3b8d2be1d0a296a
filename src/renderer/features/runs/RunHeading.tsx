import { pluralize, truncate } from '../../../shared/format-text.ts';
import { isWebLink, links } from '../../../shared/links.ts';
import { splitLines } from '../../../shared/markdown.ts';
import type { Usage } from '../../../shared/run/agent-use.ts';
import type { RunView } from '../../../shared/run/view.ts';
import { findProject, isProjectStalled } from '../../data/vault/lookups.ts';
import { useVault } from '../../data/vault/use-vault.ts';
import { CopyButton } from '../../ui/controls/CopyButton.tsx';
import { Notice, Problem } from '../../ui/feedback/Notice.tsx';
import { Facts } from '../../ui/layout/Facts.tsx';
import { Elapsed } from '../../ui/time/Time.tsx';
import { describeStarter, isLive, stepName } from '../run-status/progress.ts';
import { getDisplayStatus, Status } from '../run-status/Status.tsx';

const MAX_ERROR_LENGTH = 400;

/** Undefined if no agent reported it. */
function sumUsage({ nodes }: RunView, key: keyof Usage): number | undefined {
  const reported = Object.values(nodes).flatMap(({ usage }) => usage?.[key] ?? []);
  return reported.length > 0 ? reported.reduce((sum, value) => sum + value) : undefined;
}

/** Keeps the first line, which says what failed, and the last, which is usually the cause. The log has the rest. */
function summarizeError(error: string): string {
  const [first = '', ...rest] = splitLines(error.trim());
  const ends = rest.length > 1 ? `${first} … ${rest.at(-1)}` : error;
  return truncate(ends, MAX_ERROR_LENGTH);
}

function WhatIsNext({ filename }: { filename: string }) {
  const vault = useVault();
  const project = findProject(vault, filename);
  const stalled = project && isProjectStalled(vault, project);
  const add = (
    <a className="button quiet" href={links.project(filename, 'next')}>
      Add a next action
    </a>
  );
  return stalled && <Notice action={add}>That was the project’s last action. What’s next?</Notice>;
}

function Explanation({ run }: { run: RunView }) {
  const { status, error, waitingFor, settingUp, origin, nodes, outcome } = run;
  const waits = origin.action ? ' The action is still in Waiting.' : '';
  if (status === 'failed') {
    const message = error ?? 'The run failed.';
    return (
      <Notice tone="danger" action={<CopyButton label="Copy details" text={message} />}>
        <p>{summarizeError(message)}</p>
        <p className="tone-muted">A retry keeps the steps that completed.{waits}</p>
      </Notice>
    );
  }
  if (status === 'interrupted') {
    const repeated = Object.entries(nodes).filter(
      ([, { kind, state, startedAt }]) =>
        startedAt && kind !== 'loop_group' && !['completed', 'skipped'].includes(state),
    );
    return (
      <Notice tone="attention">
        Tarmac stopped while this was running. Resuming keeps the steps that completed
        {repeated.length > 0 && ` and repeats ${repeated.map(([id]) => stepName(id)).join(', ')}`}.{waits}
      </Notice>
    );
  }
  const note =
    (waitingFor && `Waiting for ${waitingFor}`) ||
    (settingUp && `Setting up the worktree: ${settingUp}`) ||
    (outcome === 'failed' && 'The workflow ran to its end, and reports that the work did not succeed.') ||
    error;
  if (note) return <Notice>{note}</Notice>;
  return status === 'completed' && origin.action?.project && <WhatIsNext filename={origin.action.project.filename} />;
}

export function RunHeading({ run }: { run: RunView }) {
  const { branch, landed, pullRequest, warnings = [] } = run;
  const project = run.origin.action?.project;
  const [tokens, cost] = [sumUsage(run, 'tokens'), sumUsage(run, 'costUsd')];
  return (
    <div className="runs-heading">
      <Facts
        facts={{
          Status: (
            <span role="status" className="status-holder">
              <Status state={getDisplayStatus(run)} />
            </span>
          ),
          Elapsed: (run.endedAt || isLive(run)) && <Elapsed from={run.createdAt} to={run.endedAt} />,
          Tokens: tokens?.toLocaleString('en'),
          Cost: cost !== undefined && `$${cost.toFixed(cost > 0 && cost < 0.01 ? 4 : 2)}`,
          Workflow: run.origin.action && run.workflow,
          Project: project && (
            <a className="link" href={links.project(project.filename)}>
              {project.title}
            </a>
          ),
          Branch: branch && (landed ? `${branch}, ${landed}` : branch),
          'Pull request': pullRequest && isWebLink(pullRequest) && (
            <a className="link" href={pullRequest} target="_blank" rel="noreferrer">
              {pullRequest.split('/').at(-1)}
            </a>
          ),
          Machine: run.host ?? (run.onWorker && 'a worker'),
          'Started by': describeStarter(run),
        }}
      />
      <Explanation run={run} />
      {run.settlingProblem && (
        <Problem
          message={run.settlingProblem}
          advice="The report and the action are not seen to yet. Tarmac tries again by itself."
        />
      )}
      {warnings.length > 0 && (
        <details className="runs-warnings">
          <summary>{pluralize(warnings.length, 'warning')}</summary>
          <ul>
            {warnings.map((warning) => (
              <li key={warning}>{warning}</li>
            ))}
          </ul>
        </details>
      )}
    </div>
  );
}
