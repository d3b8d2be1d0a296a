// Files are parsed in child processes. A native parser can crash on deep nesting, or take minutes over an odd file. In
// a child, either costs only one warning, and the caller stays responsive and small.
import { type ChildProcess, fork } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import { TarmacError } from '../../../shared/errors.ts';
import { MB } from '../../../shared/limits.ts';
import { packagePath } from '../../platform/system/package.ts';
import type { ReadJob, ReadResult } from './readers.ts';

/** The time allowed for every 2 MB of a file, which normally take under a second. */
const PARSE_TIMEOUT_SECONDS = 10;
const MAX_PROCESSES = 4;
/** For fewer files than this, starting another process takes longer than it saves. */
const FILES_PER_PROCESS = 150;

/** Never cached: the process may have been killed from outside, so the next call tries the file again. */
export const CRASH_RESULT: ReadResult = { problem: 'cannot be parsed: its parser crashed' };

interface PendingJob {
  job: ReadJob;
  resolve(result: ReadResult): void;
}

class ReaderProcess {
  readonly queue: PendingJob[] = [];
  private child?: ChildProcess;
  private timer?: NodeJS.Timeout;

  submit(pending: PendingJob): void {
    this.child ??= this.start();
    if (this.queue.push(pending) === 1) this.restartTimer();
    // If the process has died, the `close` handler submits the job again.
    this.child.send(pending.job, () => {});
  }

  private start(): ChildProcess {
    const program = packagePath('dist', 'command', 'reader.cjs');
    if (!fs.existsSync(program))
      throw new TarmacError('internal', `${program} is missing`, 'Build or install Tarmac again.');
    const child = fork(program, {
      // In the window the program is Electron, which this turns into Node.
      env: { ELECTRON_RUN_AS_NODE: '1' },
      execArgv: [],
      stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
    });
    child.on('message', (result: ReadResult) => {
      if (child !== this.child) return;
      this.queue.shift()?.resolve(result);
      this.restartTimer();
    });
    // `close` comes after the last message, and also if the process could not start.
    child.on('error', () => {}).on('close', () => child === this.child && this.failCurrentJob(CRASH_RESULT));
    return child;
  }

  private restartTimer(): void {
    clearTimeout(this.timer);
    const [first] = this.queue;
    if (!first) return;
    const seconds = PARSE_TIMEOUT_SECONDS * Math.ceil((first.job.text.length + 1) / (2 * MB));
    this.timer = setTimeout(
      () => this.failCurrentJob({ problem: `cannot be parsed: it took over ${seconds} s` }),
      seconds * 1000,
    );
  }

  /** Fails the file that is being parsed, and submits the others to a new process. */
  private failCurrentJob(result: ReadResult): void {
    const [current, ...others] = this.queue.splice(0);
    this.stop();
    current?.resolve(result);
    for (const pending of others) this.submit(pending);
  }

  stop(): void {
    clearTimeout(this.timer);
    this.child?.kill('SIGKILL');
    this.child = undefined;
  }
}

/**
 * Runs `count` jobs. `createJob` is called just before each is sent, so only a few files are in memory at once. It may
 * return a result instead, to skip the job.
 */
export async function readInProcesses(
  count: number,
  createJob: (index: number) => ReadJob | ReadResult,
): Promise<ReadResult[]> {
  const size = Math.min(MAX_PROCESSES, os.availableParallelism(), Math.ceil(count / FILES_PER_PROCESS));
  const processes = Array.from({ length: size }, () => new ReaderProcess());
  const results: ReadResult[] = [];
  let next = 0;

  async function feed(reader: ReaderProcess): Promise<void> {
    while (next < count) {
      const index = next++;
      const job = createJob(index);
      results[index] = 'reader' in job ? await new Promise((resolve) => reader.submit({ job, resolve })) : job;
    }
  }
  try {
    // Keep several jobs queued for each process, so that it never waits for the next.
    await Promise.all(Array.from({ length: 16 }, () => processes.map(feed)).flat());
    return results;
  } finally {
    next = count;
    for (const reader of processes) reader.stop();
  }
}
