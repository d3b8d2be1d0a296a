// How a command reaches the operations: in its own process.
import path from 'node:path';
import { type Core, createCore } from '../../core/index.ts';
import { expandTilde } from '../../platform/system/home.ts';
import { EXIT, type ExitCode } from '../terminal/exit.ts';
import { printable } from '../terminal/text.ts';

export const CLI_CALLER = { door: 'cli' } as const;

/** A shell leaves a `~` alone in quotes and after `=`. */
export const resolvePathArgument = ({ home }: Core, argument = '.'): string =>
  path.resolve(expandTilde(argument, home.user));

/** A person may name a run by the end of its id. */
export const resolveRunId = async (core: Core, ending: string): Promise<string> =>
  (await core.call('resolve_run_id', { ending }, CLI_CALLER)).runId;

/** Does a command's work, and then warns of any bad value in the config. */
export async function withCore(work: (core: Core) => Promise<unknown>): Promise<ExitCode> {
  const core = createCore();
  try {
    await work(core);
    for (const { message } of await core.configProblems()) console.error(printable(`Warning: ${message}`));
    return EXIT.done;
  } finally {
    await core.close();
  }
}
