import path from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { TarmacError } from '../../../shared/errors.ts';
import { type Core, createCore } from '../../core.ts';
import { isFolder } from '../../platform/files.ts';
import type { Runs } from '../../runs/index.ts';
import type { ExitCode } from '../exit.ts';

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

/** Output from agents and scripts must not be able to move the cursor or rewrite what a person is asked. */
export const printable = (text: string): string => stripVTControlCharacters(text).replace(/[^\P{Cc}\n\t]/gu, '');

export async function inSession(
  options: CommonOptions,
  work: (session: Session) => Promise<ExitCode>,
): Promise<ExitCode> {
  const cwd = path.resolve(options.cwd ?? '.');
  if (!isFolder(cwd)) throw new TarmacError('not_found', `The folder ${cwd} does not exist`);
  const core = createCore({ store: options.store });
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
