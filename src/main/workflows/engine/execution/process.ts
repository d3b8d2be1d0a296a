import { type StdioOptions, spawn } from 'node:child_process';
import fs from 'node:fs';
import type { Socket } from 'node:net';
import { StringDecoder } from 'node:string_decoder';
import { setImmediate as nextTurn } from 'node:timers/promises';
import pLimit from 'p-limit';
import { MB } from '../../../../shared/limits.ts';
import { MAX_OUTPUT_BYTES } from '../../../../shared/run/limits.ts';
import { describeProcessEnd, formatLogPart } from '../../../../shared/run/log.ts';
import { setAwakeTimeout } from '../../../platform/async/awake-timer.ts';
import { isFolder } from '../../../platform/files/read.ts';
import { findProgram } from '../../../platform/processes/find-program.ts';
import { killProcessGroup, OWN_PROCESS_GROUP } from '../../../platform/processes/process-group.ts';
import { IS_WINDOWS } from '../../../platform/system/os.ts';
import { classifyError, NodeError } from '../ports/errors.ts';
import type { NodeContext, NodeResult } from '../ports/node-runner.ts';
import { appendLog, logStdout } from './node-log.ts';

const DEFAULT_TIMEOUT_MS = 120_000;
/** After the process exits, how long to wait for the end of a stdout that something it started still holds. */
const DRAIN_TIMEOUT_MS = 250;
const STDERR_CHECK_MS = 100;
const MAX_QUOTED_STDERR_CHARS = 2000;
const MAX_CLASSIFIED_STDERR_BYTES = MB;

export interface ProgramSpec {
  command: string;
  /** The command's absolute path, if that is known. */
  file?: string;
  args: string[];
  env: NodeJS.ProcessEnv;
  cwd?: string;
  /** By default two minutes. */
  timeoutMs?: number;
  /** What to say if it is not installed. */
  advice: string;
}

/** A repository's set-up command is run this way too, and is no node. */
type ProcessContext = Pick<NodeContext, 'signal' | 'workspace' | 'log' | 'logFile'>;

export interface ProcessExit {
  stdout: string;
  /** Set unless the exit code was 0. */
  failure?: NodeError;
  /** With `failure`: as `exit 2` or `signal SIGKILL`. */
  ending?: string;
}

/** Stdout is logged only now, so that the stderr that an error quotes is not mixed with it. */
export async function toNodeResult(exit: ProcessExit, { logFile }: NodeContext): Promise<NodeResult> {
  const { stdout, failure, ending = 'exit 0' } = exit;
  if (stdout) await logStdout(logFile, stdout);
  appendLog(logFile, formatLogPart({ kind: 'exit', title: ending }));
  if (failure) throw failure;
  return {
    kind: 'completed',
    output: stdout.endsWith('\n') ? stdout.slice(0, stdout.endsWith('\r\n') ? -2 : -1) : stdout,
  };
}

const spawnQueue = pLimit(1);

/** A spawn blocks the thread, so between two the event loop gets to see exits, cancels and other callers. */
const waitForSpawnTurn = (): Promise<void> =>
  new Promise((resolve) => {
    void spawnQueue(() => {
      resolve();
      return nextTurn();
    });
  });

/** Runs a program in its own process group. Rejects, once the group is gone, if it had to be stopped. */
export async function runProcess(program: ProgramSpec, context: ProcessContext): Promise<ProcessExit> {
  await waitForSpawnTurn();
  context.signal.throwIfAborted();
  // Stderr goes straight to the log, so a server left in the background can go on writing there.
  const stderr = fs.openSync(context.logFile, 'a+');
  try {
    const start = fs.fstatSync(stderr).size;
    const written = () => fs.fstatSync(stderr).size - start;
    const { stdout, ending } = await supervise(program, context, stderr, written);
    if (!ending) return { stdout };

    const { size } = fs.fstatSync(stderr);
    // A program that opens /dev/stderr by name empties the file first.
    const tail = Buffer.alloc(Math.min(size < start ? size : size - start, MAX_CLASSIFIED_STDERR_BYTES));
    fs.readSync(stderr, tail, 0, tail.length, size - tail.length);
    const text = tail.toString().trim();
    const message = [program.command + describeProcessEnd(ending), text.slice(-MAX_QUOTED_STDERR_CHARS)]
      .filter(Boolean)
      .join(': ');
    return { stdout, ending, failure: new NodeError(message, classifyError(text)) };
  } finally {
    fs.closeSync(stderr);
  }
}

function supervise(
  {
    command,
    args,
    env,
    file = findProgram(command, env.PATH),
    cwd: ownFolder,
    advice,
    timeoutMs: timeout = DEFAULT_TIMEOUT_MS,
  }: ProgramSpec,
  context: ProcessContext,
  stderr: number,
  written: () => number,
) {
  const { signal, workspace, log } = context;
  const cwd = ownFolder ?? log.record.cwd;
  if (!file) throw new NodeError(`${command} is not on PATH. ${advice}`, 'FATAL');

  return new Promise<{ stdout: string; ending?: string }>((resolve, reject) => {
    // Given a pipe for stdin, bash would take itself for a remote shell and read ~/.bashrc.
    // Git for Windows' programs cannot write to a file that was opened for appending, so there we copy stderr.
    const stdio: StdioOptions = ['ignore', 'pipe', IS_WINDOWS ? 'pipe' : stderr];
    const child = spawn(file, args, { argv0: command, cwd, env, stdio, ...OWN_PROCESS_GROUP });
    child.on('error', (error) => reject(isFolder(cwd) ? error : new NodeError(`The folder ${cwd} is gone`, 'FATAL')));
    const { pid } = child;
    if (pid === undefined) return;
    const exited = workspace.ledger.add(pid);

    const pipes = [child.stdout, child.stderr].filter(Boolean) as Socket[];
    // Decoded as it comes, since 30 MB at once would stall the app.
    const decoder = new StringDecoder();
    let stdout = '';
    let bytes = 0;
    let isFinished = false;
    function finish(settle: () => void) {
      if (isFinished) return;
      isFinished = true;
      deadline.clear();
      clearInterval(stderrCheck);
      signal.removeEventListener('abort', abort);
      for (const pipe of pipes) if (!pipe.destroyed) pipe.unref();
      settle();
    }
    const stop = (error: unknown) => finish(() => killProcessGroup(pid).then(() => reject(error), reject));
    const stopForFlood = (stream: string) =>
      stop(new NodeError(`${command} wrote more than the limit of ${MAX_OUTPUT_BYTES / MB} MB to ${stream}`, 'FATAL'));
    const abort = () => stop(signal.reason);

    const deadline = setAwakeTimeout(timeout, () =>
      stop(new NodeError(`${command} timed out after ${timeout} ms`, 'UNKNOWN')),
    );
    const stderrCheck = setInterval(() => written() > MAX_OUTPUT_BYTES && stopForFlood('stderr'), STDERR_CHECK_MS);
    signal.addEventListener('abort', abort);
    child.stderr?.on('data', (chunk: Buffer) => appendLog(context.logFile, chunk));
    child.stdout?.on('data', (chunk: Buffer) => {
      bytes += chunk.length;
      if (bytes > MAX_OUTPUT_BYTES) stopForFlood('stdout');
      else if (!isFinished) stdout += decoder.write(chunk);
    });

    child.on('exit', (code, killedBy) => {
      // The next node need not wait for this note.
      setImmediate(exited);
      deadline.clear();
      const ending = code === 0 ? undefined : killedBy ? `signal ${killedBy}` : `exit ${code}`;
      const done = () => finish(() => resolve({ stdout: stdout + decoder.end(), ending }));
      const isDrained = () => pipes.every((pipe) => pipe.readableEnded);
      if (isDrained()) return done();
      // One more turn of the event loop reads what is waiting, even if the loop was busy all the while.
      const drain = setTimeout(() => setImmediate(done), DRAIN_TIMEOUT_MS);
      function doneIfDrained() {
        if (!isDrained()) return;
        clearTimeout(drain);
        done();
      }
      for (const pipe of pipes) pipe.once('end', doneIfDrained);
    });
  });
}
