// Files are parsed in other processes. A native parser crashes on deep enough nesting and can take minutes over an odd
// file; that way either costs one warning. It also keeps the app responsive, and its memory small.
import { type ChildProcess, fork } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import { TarmacError } from '../../../shared/errors.ts';
import { MB } from '../../../shared/limits.ts';
import { packagePath } from '../../platform/system/package.ts';
import type { Answer, Job } from './readers.ts';

/** For every 2 MB of a file, which take under a second. */
const PATIENCE_SECONDS = 10;
const MOST_PROCESSES = 4;
/** Fewer files than this are read sooner than another process starts. */
const FILES_FOR_A_PROCESS = 150;

/** It may have been killed from outside, so the file deserves another try at the next call. */
export const CRASH: Answer = { problem: 'cannot be parsed: its parser crashed' };

interface Waiting {
  job: Job;
  settle(answer: Answer): void;
}

class ReaderProcess {
  readonly queue: Waiting[] = [];
  private child?: ChildProcess;
  private timer?: NodeJS.Timeout;

  ask(waiting: Waiting): void {
    this.child ??= this.start();
    if (this.queue.push(waiting) === 1) this.watch();
    // If the process has gone, its `exit` sends the job again.
    this.child.send(waiting.job, () => {});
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
    child.on('message', (answer: Answer) => {
      if (child !== this.child) return;
      this.queue.shift()?.settle(answer);
      this.watch();
    });
    // `close` comes after the last message, and also if the process could not start.
    child.on('error', () => {}).on('close', () => child === this.child && this.giveUp(CRASH));
    return child;
  }

  private watch(): void {
    clearTimeout(this.timer);
    const [first] = this.queue;
    if (!first) return;
    const seconds = PATIENCE_SECONDS * Math.ceil((first.job.text.length + 1) / (2 * MB));
    this.timer = setTimeout(
      () => this.giveUp({ problem: `cannot be parsed: it took over ${seconds} s` }),
      seconds * 1000,
    );
  }

  /** Blames the file in hand, and gives the others to a new process. */
  private giveUp(answer: Answer): void {
    const [culprit, ...others] = this.queue.splice(0);
    this.stop();
    culprit?.settle(answer);
    for (const waiting of others) this.ask(waiting);
  }

  stop(): void {
    clearTimeout(this.timer);
    this.child?.kill('SIGKILL');
    this.child = undefined;
  }
}

/** Answers `count` jobs, which `jobAt` makes as they are due, so that only a few texts are held at once. */
export async function readInProcesses(count: number, jobAt: (index: number) => Job | Answer): Promise<Answer[]> {
  const size = Math.min(MOST_PROCESSES, os.availableParallelism(), Math.ceil(count / FILES_FOR_A_PROCESS));
  const processes = Array.from({ length: size }, () => new ReaderProcess());
  const answers: Answer[] = [];
  let next = 0;

  async function feed(reader: ReaderProcess): Promise<void> {
    while (next < count) {
      const index = next++;
      const job = jobAt(index);
      answers[index] = 'reader' in job ? await new Promise((settle) => reader.ask({ job, settle })) : job;
    }
  }
  try {
    // Several jobs are on their way to each process, so that it never waits for the next.
    await Promise.all(Array.from({ length: 16 }, () => processes.map(feed)).flat());
    return answers;
  } finally {
    next = count;
    for (const reader of processes) reader.stop();
  }
}
