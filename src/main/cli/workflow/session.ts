import { TarmacError } from '../../../shared/errors.ts';
import { type Core, createCore } from '../../core/index.ts';
import { isFolder } from '../../platform/files/read.ts';
import type { Runs } from '../../runs/index.ts';
import { resolvePathArgument } from '../calling.ts';
import type { ExitCode } from '../exit.ts';
import { printable } from '../text.ts';
import { runNamed } from './run-named.ts';

export interface CommonOptions {
  cwd?: string;
  store?: string;
  json?: boolean;
}

/** What every `tarmac workflow` command works with. */
export interface Session {
  core: Core;
  runs: Runs;
  cwd: string;
  options: CommonOptions;
  /** Where words for a person go: stderr, when stdout is kept for JSON. */
  screen: NodeJS.WriteStream;
  /** Prints the command's result, as JSON or as the words that `text` gives. */
  print(document: unknown, text: () => string): void;
}

export async function inSession(
  options: CommonOptions,
  work: (session: Session) => Promise<ExitCode>,
): Promise<ExitCode> {
  const core = createCore({ store: options.store });
  const cwd = resolvePathArgument(core, options.cwd);
  if (!isFolder(cwd)) throw new TarmacError('not_found', `The folder ${cwd} does not exist`);
  const print: Session['print'] = (document, text) =>
    console.log(options.json ? JSON.stringify(document, null, 2) : printable(text()));
  try {
    return await work({
      core,
      runs: await core.runs(),
      cwd,
      options,
      print,
      screen: options.json ? process.stderr : process.stdout,
    });
  } finally {
    await core.close();
  }
}

/** `inSession` for a command about one run, which a person may name by the end of its id. */
export const withRun = (
  typed: string,
  options: CommonOptions,
  work: (session: Session, runId: string) => Promise<ExitCode>,
): Promise<ExitCode> => inSession(options, async (session) => work(session, await runNamed(session.runs, typed)));
