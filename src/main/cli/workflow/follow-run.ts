// Staying with a run until it stops: its progress, Ctrl-C, the closing text and the exit code.
import { messageOf } from '../../../shared/errors.ts';
import type { Progress } from '../../../shared/run/progress.ts';
import type { RunStatus } from '../../../shared/run/view.ts';
import { CLI_CALLER } from '../client/core.ts';
import { EXIT, type ExitCode, FailedAfterStartError, waitForStopSignal } from '../terminal/exit.ts';
import { describeStop } from './format-run.ts';
import { createLiveProgress } from './live-progress.ts';
import { createPlainProgress } from './plain-progress.ts';
import type { CommandSession } from './session.ts';

const EXIT_CODES: Partial<Record<RunStatus, ExitCode>> = { completed: EXIT.done, paused: EXIT.paused };

/** Call it before a run is started or continued. Resolves once a signal has come and the runs are interrupted. */
export const interruptOnStopSignal = ({ core }: CommandSession): Promise<unknown> =>
  waitForStopSignal().then(() => core.call('interrupt_runs', {}, CLI_CALLER));

/** Shows the run's events after `afterSeq`, and then how it stopped. */
export async function followRun(
  session: CommandSession,
  runId: string,
  interrupted: Promise<unknown>,
  afterSeq = 0,
): Promise<ExitCode> {
  const { core, screen, options, print } = session;
  const stop = new AbortController();
  const stopped = interrupted.then(() => stop.abort());

  const isLive = screen.isTTY && process.env.TERM !== 'dumb';
  const display = isLive ? await createLiveProgress(session, runId) : createPlainProgress(session);
  function onProgress(progress: Progress): void {
    if (progress.type === 'event' && progress.event.seq > afterSeq) display.show(progress);
  }
  const result = await core
    .call('follow_run', { run_id: runId, evidence: !options.json }, CLI_CALLER, { signal: stop.signal, onProgress })
    .catch((error) => {
      throw new FailedAfterStartError(`Lost sight of run ${runId}: ${messageOf(error)}`);
    })
    .finally(display.end);

  const { run, awaitsDriver } = result;
  print(run, () => describeStop(result, options.store));
  // A `tool:` node may have started another run here. One that is queued may wait for a paused run's folder.
  await Promise.race([core.idle({ includeQueued: run.status !== 'paused' }), stopped]);
  return awaitsDriver ? EXIT.done : (EXIT_CODES[run.status] ?? EXIT.failed);
}
