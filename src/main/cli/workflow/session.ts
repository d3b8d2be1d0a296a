import { TarmacError } from '../../../shared/errors.ts';
import { type Core, createCore } from '../../core/index.ts';
import { isFolder } from '../../platform/files/read.ts';
import { resolvePathArgument, resolveRunId } from '../client/core.ts';
import type { ExitCode } from '../terminal/exit.ts';
import { printable } from '../terminal/text.ts';

export interface CommonOptions {
  cwd?: string;
  store?: string;
  json?: boolean;
}

/** What every `tarmac workflow` command works with. */
export interface CommandSession {
  core: Core;
  cwd: string;
  options: CommonOptions;
  /** Where text for a person goes: stderr, when stdout is kept for JSON. */
  screen: NodeJS.WriteStream;
  /** Prints the command's result, as JSON or as the text that `text` returns. */
  print(document: unknown, text: () => string): void;
}

export async function withSession(
  options: CommonOptions,
  work: (session: CommandSession) => Promise<ExitCode>,
): Promise<ExitCode> {
  const core = createCore({ store: options.store });
  const cwd = resolvePathArgument(core, options.cwd);
  if (!isFolder(cwd)) throw new TarmacError('not_found', `The folder ${cwd} does not exist`);
  const print: CommandSession['print'] = (document, text) =>
    console.log(options.json ? JSON.stringify(document, null, 2) : printable(text()));
  try {
    return await work({
      core,
      cwd,
      options,
      print,
      screen: options.json ? process.stderr : process.stdout,
    });
  } finally {
    await core.close();
  }
}

/** `withSession` for a command about one run, which a person may name by the end of its id. */
export const withRun = (
  typed: string,
  options: CommonOptions,
  work: (session: CommandSession, runId: string) => Promise<ExitCode>,
): Promise<ExitCode> => withSession(options, async (session) => work(session, await resolveRunId(session.core, typed)));
