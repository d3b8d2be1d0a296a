import { spawn } from 'node:child_process';
import fs from 'node:fs';
import { messageOf, TarmacError } from '../../../shared/errors.ts';
import { MB } from '../../../shared/limits.ts';
import { isFolder } from '../files/read.ts';
import type { Environment } from '../system/home.ts';
import { gitLongPaths } from '../system/windows-env.ts';
import { findProgram } from './find-program.ts';
import { killProcessGroup, OWN_PROCESS_GROUP } from './process-group.ts';
import type { ProcessLedger } from './process-ledger.ts';

const MAX_OUTPUT_BYTES = 64 * MB;
const MAX_QUOTED_CHARS = 2000;

/** Git sets these for its hooks. Handed on, they would aim every command at that repository, whatever its folder. */
export const NO_GIT_LOCATION: Environment = {
  GIT_DIR: undefined,
  GIT_WORK_TREE: undefined,
  GIT_COMMON_DIR: undefined,
  GIT_INDEX_FILE: undefined,
  GIT_OBJECT_DIRECTORY: undefined,
};

/** Where git is run. */
export interface GitContext {
  cwd: string;
  env: Environment;
  /** Set on purpose, above `env`. */
  overrides?: Environment;
  /** With a ledger, git and its hooks lead a group of their own, which ends when `signal` aborts. */
  supervision?: { ledger: ProcessLedger; signal: AbortSignal };
}

interface GitOptions {
  input?: string;
  /** Git is stopped once it has printed more. */
  maxBytes?: number;
  timeoutMs?: number;
}

export interface GitResult {
  /** Null if git was stopped. */
  code: number | null;
  stdout: string;
  stderr: string;
  overflowed: boolean;
}

let lastFound: { searchPath?: string; file?: string } = {};

/** One call may run git hundreds of times, so PATH is searched again only if it has changed or git has moved. */
function findGit(searchPath: string | undefined): string {
  const isKnown = lastFound.searchPath === searchPath && lastFound.file && fs.existsSync(lastFound.file);
  if (!isKnown) lastFound = { searchPath, file: findProgram('git', searchPath) };
  if (!lastFound.file) throw new TarmacError('unavailable', 'git is not on PATH');
  return lastFound.file;
}

/** Rejects only if git cannot be started. */
export function runGit(
  { cwd, env, overrides, supervision }: GitContext,
  args: string[],
  { input, maxBytes = MAX_OUTPUT_BYTES, timeoutMs: timeout }: GitOptions = {},
): Promise<GitResult> {
  return new Promise((resolve, reject) => {
    supervision?.signal.throwIfAborted();
    // Without optional locks, a look at the status cannot get in the way of the user's own git commands.
    const whole = { ...env, ...NO_GIT_LOCATION, ...gitLongPaths(env), GIT_OPTIONAL_LOCKS: '0', ...overrides };
    const options = { cwd, env: whole, timeout, windowsHide: true, ...(supervision && OWN_PROCESS_GROUP) };
    const child = spawn(findGit(env.PATH), args, options);
    child.on('error', (error) => {
      reject(new TarmacError('unavailable', isFolder(cwd) ? messageOf(error) : `The folder ${cwd} is gone`));
    });
    const { pid } = child;
    if (pid === undefined) return;
    const exited = supervision?.ledger.add(pid);
    const abort = () => void killProcessGroup(pid);
    supervision?.signal.addEventListener('abort', abort);

    const chunks: Buffer[] = [];
    let [bytes, stderr] = [0, ''];
    child.stdout.on('data', (chunk: Buffer) => {
      if (bytes <= maxBytes) chunks.push(chunk);
      bytes += chunk.length;
      if (bytes > maxBytes) child.kill();
    });
    child.stderr.setEncoding('utf8').on('data', (text: string) => {
      stderr = (stderr + text).slice(-MAX_QUOTED_CHARS);
    });
    // Git may end without reading its input, and then says why itself.
    child.stdin.on('error', () => {}).end(input);
    child.on('close', (code) => {
      supervision?.signal.removeEventListener('abort', abort);
      exited?.();
      resolve({ code, stdout: Buffer.concat(chunks).toString(), stderr: stderr.trim(), overflowed: bytes > maxBytes });
    });
  });
}

/** What git prints, without the last line break. Throws with git's own words if it fails. */
export async function git(place: GitContext, args: string[], options?: GitOptions): Promise<string> {
  const { code, stdout, stderr, overflowed } = await runGit(place, args, options);
  if (overflowed) throw new TarmacError('too_large', `git ${args[0]} printed too much in ${place.cwd}`);
  if (code === 0) return stdout.replace(/\n$/, '');
  const said = stderr || stdout.trim().slice(-MAX_QUOTED_CHARS) || 'it was stopped';
  throw new TarmacError('io_error', `git ${args[0]} failed in ${place.cwd}: ${said}`);
}

/** Undefined if git prints nothing or fails, as it does outside a repository or when it is not installed. */
export const tryGit = async (place: GitContext, args: string[]): Promise<string | undefined> =>
  (await git(place, args).catch(() => undefined)) || undefined;

export const gitSucceeds = async (place: GitContext, args: string[]): Promise<boolean> =>
  (await runGit(place, args)).code === 0;

/** The entries of what a command prints with `-z`. */
export const splitOnNul = (text: string): string[] => text.split('\0').slice(0, -1);

export const joinWithNul = (entries: readonly string[]): string => entries.map((entry) => `${entry}\0`).join('');
