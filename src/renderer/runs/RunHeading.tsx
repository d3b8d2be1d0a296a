import { pluralize, truncate } from '../../shared/format-text.ts';
import { isWebLink, links } from '../../shared/links.ts';
import { splitLines } from '../../shared/markdown.ts';
import type { Usage } from '../../shared/run/agent-use.ts';
import type { RunView } from '../../shared/run/view.ts';
import { CopyButton } from '../ui/CopyButton.tsx';
import { Facts } from '../ui/Facts.tsx';
import { Notice, Problem } from '../ui/Notice.tsx';
import { Status, shownStatus } from '../ui/Status.tsx';
import { Elapsed } from '../ui/Time.tsx';
import { isStalled, projectNamed } from '../vault/lookups.ts';
import { useMirror } from '../vault/mirror.ts';
import { isLive, startedBy, stepName } from './progress.ts';

const LONGEST_ERROR = 400;

/** Undefined if no agent reported it. */
function total({ nodes }: RunView, key: keyof Usage): number | undefined {
  const reported = Object.values(nodes).flatMap(({ usage }) => usage?.[key] ?? []);
  return reported.length > 0 ? reported.reduce((sum, value) => sum + value) : undefined;
}

/** What failed is at an error's start, and the last words of a program at its end. The log has the rest. */
function gistOf(error: string): string {
  const [first = '', ...rest] = splitLines(error.trim());
  const ends = rest.length > 1 ? `${first} … ${rest.at(-1)}` : error;
  return truncate(ends, LONGEST_ERROR);
}

function WhatIsNext({ filename }: { filename: string }) {
  const stalled = useMirror(({ vault }) => {
    const project = vault && projectNamed(vault, filename);
    return project && isStalled(vault, project);
  });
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
        <p>{gistOf(message)}</p>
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
  const [tokens, cost] = [total(run, 'tokens'), total(run, 'costUsd')];
  return (
    <div className="run-heading">
      <Facts
        facts={{
          Status: (
            <span role="status" className="run-status">
              <Status state={shownStatus(run)} />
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
          'Started by': startedBy(run),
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
        <details className="run-warnings">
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
