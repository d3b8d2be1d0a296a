import { TarmacError } from '../../../shared/errors.ts';
import type { Progress } from '../../../shared/run/progress.ts';
import { CLI_CALLER } from '../client/core.ts';
import { EXIT, type ExitCode, waitForStopSignal } from '../terminal/exit.ts';
import { printable } from '../terminal/text.ts';
import { withSession } from '../workflow/session.ts';

const DEFAULT_CONCURRENCY = '4';
/** Each run holds a connection, and Postgres allows 100 unless told otherwise. */
const MAX_CONCURRENCY = 64;

export function worker({
  store,
  concurrency: written = DEFAULT_CONCURRENCY,
}: {
  store?: string;
  concurrency?: string;
}): Promise<ExitCode> {
  const concurrency = /^\d+$/.test(written) ? Number(written) : 0;
  if (concurrency < 1 || concurrency > MAX_CONCURRENCY)
    throw new TarmacError(
      'invalid_input',
      `--concurrency must be a whole number from 1 to ${MAX_CONCURRENCY}, not '${written}'`,
    );
  const log = (line: string) => console.log(printable(`${new Date().toISOString()} ${line}`));

  return withSession({ store }, async ({ core }) => {
    const stop = new AbortController();
    function onProgress(progress: Progress): void {
      if (progress.type === 'starting') void waitForStopSignal().then(() => stop.abort());
      else if (progress.type === 'worker_ready') log(`Worker ready on ${progress.host}, for ${concurrency} at a time`);
      else if (progress.type === 'worker_run') {
        const { runId, workflow, status, isHandedBack, error } = progress;
        log(`Run ${runId} (${workflow}) ${isHandedBack ? 'handed back' : status}${error ? `: ${error}` : ''}`);
      }
    }
    await core.call('serve_as_worker', { concurrency }, CLI_CALLER, { signal: stop.signal, onProgress });
    return EXIT.done;
  });
}
