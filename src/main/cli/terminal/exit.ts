import { messageOf, TarmacError } from '../../../shared/errors.ts';
import { redactPasswords } from '../../../shared/redact-passwords.ts';
import { printable } from './text.ts';

export const EXIT = { done: 0, failed: 1, refused: 2, paused: 3 } as const;
export type ExitCode = (typeof EXIT)[keyof typeof EXIT];

const flush = (stream: NodeJS.WriteStream) => new Promise((resolve) => stream.write('', resolve));

// A reader such as `head` may close the pipe early. The work goes on without it.
for (const stream of [process.stdout, process.stderr]) stream.on('error', () => {});

function wantsJson(): boolean {
  const args = process.argv.slice(2);
  const end = args.indexOf('--');
  return args.slice(0, end < 0 ? undefined : end).includes('--json');
}

/** Exits outright, since a process that a node left in the background may still hold one of our pipes. */
export async function exitWith(code: ExitCode, refusal?: string): Promise<never> {
  if (refusal && code !== EXIT.done && wantsJson())
    process.stdout.write(`${JSON.stringify({ error: redactPasswords(refusal) })}\n`);
  await Promise.all([flush(process.stdout), flush(process.stderr)]);
  process.exit(code);
}

/** A failure after work has started. It must not exit as `refused`, which promises that nothing has changed. */
export class FailedAfterStartError extends Error {}

export function exitWithError(error: unknown): Promise<never> {
  const message = redactPasswords(messageOf(error));
  process.stderr.write(printable(`Error: ${message}\n`));
  const { code, hint } = error instanceof TarmacError ? error : ({} as Partial<TarmacError>);
  if (hint) process.stderr.write(printable(`${hint}\n`));
  else if (code === 'bad_config')
    process.stderr.write('`tarmac init DIR` sets up a vault, and `tarmac doctor` checks the whole set-up.\n');
  return exitWith(
    code === 'folder_locked' || error instanceof FailedAfterStartError ? EXIT.failed : EXIT.refused,
    message,
  );
}

/** Resolves at Ctrl-C, at SIGTERM, or when the terminal goes away. */
export function waitForStopSignal(): Promise<void> {
  return new Promise((resolve) => {
    for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => resolve());
  });
}
