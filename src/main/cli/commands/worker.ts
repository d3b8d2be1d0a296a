import { TarmacError } from '../../../shared/errors.ts';
import { EXIT, type ExitCode, waitForStopSignal } from '../exit.ts';
import { printable } from '../text.ts';
import { inSession } from '../workflow/session.ts';

const DEFAULT_CONCURRENCY = '4';
/** Each run holds a connection, and Postgres allows 100 unless told otherwise. */
const MOST_CONCURRENCY = 64;

export function worker({
  store,
  concurrency: written = DEFAULT_CONCURRENCY,
}: {
  store?: string;
  concurrency?: string;
}): Promise<ExitCode> {
  const concurrency = /^\d+$/.test(written) ? Number(written) : 0;
  if (concurrency < 1 || concurrency > MOST_CONCURRENCY)
    throw new TarmacError(
      'invalid_input',
      `--concurrency must be a whole number from 1 to ${MOST_CONCURRENCY}, not '${written}'`,
    );
  const say = (line: string) => console.log(printable(`${new Date().toISOString()} ${line}`));

  return inSession({ store }, async ({ runs }) => {
    const stop = new AbortController();
    void waitForStopSignal().then(() => stop.abort());
    await runs.work({
      concurrency,
      signal: stop.signal,
      onReady: ({ host }) => say(`Worker ready on ${host}, for ${concurrency} at a time`),
      onRun: ({ record, state }) =>
        say(
          `Run ${record.id} (${record.workflow.name}) ${state.awaitsDriver ? 'handed back' : state.status}${state.error ? `: ${state.error}` : ''}`,
        ),
    });
    return EXIT.done;
  });
}
