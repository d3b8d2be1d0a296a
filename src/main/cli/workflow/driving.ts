// The `tarmac workflow` commands that change runs.

import v8 from 'node:v8';
import { messageOf, TarmacError } from '../../../shared/errors.ts';
import { DEFAULT_CLEANUP_DAYS } from '../../../shared/limits.ts';
import type { Remember } from '../../../shared/run/agent-use.ts';
import { describeCleanup } from '../../../shared/run/cleanup.ts';
import type { RunEvent } from '../../../shared/run/events.ts';
import type { RunStatus } from '../../../shared/run/view.ts';
import { Catalogue } from '../../runs/index.ts';
import { type Run, type RunRequest, toRunView } from '../../workflows/index.ts';
import { CLI_CALLER } from '../calling.ts';
import { EXIT, type ExitCode, FailedAfterStartError, waitForStopSignal } from '../exit.ts';
import { printable } from '../text.ts';
import { showProgress } from './progress.ts';
import { type CommonOptions, inSession, type Session, withRun } from './session.ts';
import { stopInWords } from './stop.ts';
import { describeStop } from './words.ts';

type Flags = 'worktree' | 'branch' | 'from' | 'conversationId' | 'permissions' | 'allowTools' | 'allowUnenforced';

interface RunOptions extends CommonOptions, Pick<RunRequest, Flags> {
  input?: string[];
  base?: string;
  queue?: boolean;
}

const EXIT_CODES: Partial<Record<RunStatus, ExitCode>> = { completed: EXIT.done, paused: EXIT.paused };

async function printRun(session: Session, run: Run): Promise<void> {
  const view = await session.runs.whole(run);
  const words = await stopInWords(session, view);
  session.print(view, () => words);
}

/** Sets the run going with `act`, shows its progress from after `seq`, and reports how it stops. */
export async function carryOn(
  session: Session,
  runId: string,
  seq: number,
  act: () => Promise<unknown>,
): Promise<ExitCode> {
  const { engine } = session.runs;
  const leave = new AbortController();
  const stopped = waitForStopSignal().then(() => engine.interrupt().then(() => leave.abort()));

  const progress = await showProgress(session, runId);
  try {
    await act();
    const onEvent = (event: RunEvent, now: Run) => event.seq > seq && progress.show(event, now);
    // Nobody may come for hours, and the answer is safe in the store.
    const onPoll = async (now: Run) => void ((await session.runs.driverAwaited(now))?.away && leave.abort());
    const run = await engine.runToEnd(runId, { signal: leave.signal, onEvent, onPoll }).catch((error) => {
      throw new FailedAfterStartError(`Lost sight of run ${runId}: ${messageOf(error)}`);
    });
    progress.end();
    await printRun(session, run);
    // A `tool:` node may have started another run here. One that is queued may wait for a paused run's folder.
    await Promise.race([run.state.status === 'paused' ? engine.idle() : session.runs.idle(), stopped]);
    return run.state.awaitsDriver ? EXIT.done : (EXIT_CODES[run.state.status] ?? EXIT.failed);
  } finally {
    progress.end();
  }
}

export function parseInputs(pairs: string[] = []): Record<string, string> {
  const inputs = new Map<string, string>();
  for (const pair of pairs) {
    const split = pair.indexOf('=');
    if (split < 1) throw new TarmacError('invalid_input', `--input takes name=value, not '${pair}'`);
    const name = pair.slice(0, split);
    if (inputs.has(name)) throw new TarmacError('invalid_input', `The input '${name}' is given twice`);
    inputs.set(name, pair.slice(split + 1));
  }
  return Object.fromEntries(inputs);
}

export const run = (name: string, args: string[], options: RunOptions) =>
  inSession(options, async (session) => {
    const { runs, cwd } = session;
    const { worktree, branch, from, conversationId, permissions, allowTools, allowUnenforced } = options;
    if ((allowTools || permissions || allowUnenforced) && runs.home.env.TARMAC_RUN_ID) {
      throw new TarmacError(
        'person_only',
        'Only a person may pass --permissions, --allow-tools or --allow-unenforced, so they are refused from inside a run (TARMAC_RUN_ID is set)',
      );
    }
    // The optimising compiler and a large young heap gain a run nothing, and their memory slows every fork.
    v8.setFlagsFromString('--no-opt --semi-space-growth-factor=1');
    const { record, warnings } = await runs.prepare(await Catalogue.typedIn(runs.home, cwd), name, {
      origin: { startedBy: 'person' },
      arguments: args,
      inputs: parseInputs(options.input),
      baseBranch: options.base,
      worker: options.queue ? {} : undefined,
      worktree,
      branch,
      from,
      conversationId,
      permissions,
      allowTools,
      allowUnenforced,
    });
    for (const warning of warnings) console.error(printable(`Warning: ${warning}`));
    if (!options.queue) return carryOn(session, record.id, 0, () => runs.engine.createAndStart(record));
    await runs.shared?.createForWorker(record);
    return printRun(session, await runs.engine.readRun(record.id)).then(() => EXIT.done);
  });

const latestSeq = async ({ runs }: Session, runId: string) => (await runs.engine.readRun(runId, false)).state.seq;

export const resume = (typed: string, options: CommonOptions) =>
  withRun(typed, options, async (session, runId) =>
    carryOn(session, runId, await latestSeq(session, runId), () => session.runs.engine.resume(runId)),
  );

export const respond = (
  typed: string,
  decision: string,
  text: string | undefined,
  options: CommonOptions & { node?: string; remember?: Remember },
) =>
  withRun(typed, options, async (session, runId) => {
    const top = await session.runs.engine.findRootRunId(runId);
    const answer = { run_id: runId, node_id: options.node, decision, text, remember: options.remember };
    return carryOn(session, top, await latestSeq(session, top), () =>
      session.core.call('answer_approval', answer, CLI_CALLER),
    );
  });

export const cancel = (typed: string, options: CommonOptions) =>
  withRun(typed, options, async ({ runs, print }, runId) => {
    const view = toRunView(await runs.engine.cancel(runId, 'Cancelled by you'));
    // A child's parent may have gone on in this process.
    await runs.idle();
    print(view, () => describeStop(view, options.store));
    return EXIT.done;
  });

export const cleanup = (days = String(DEFAULT_CLEANUP_DAYS), options: CommonOptions) =>
  inSession(options, async ({ runs, print }) => {
    if (!/^\d+(\.\d+)?$/.test(days))
      throw new TarmacError('invalid_input', `DAYS must be a number, such as 7, not '${days}'`);
    const result = await runs.cleanUp(Number(days));
    print(result, () => describeCleanup(result));
    return EXIT.done;
  });
