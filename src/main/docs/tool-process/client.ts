// The app runs the docs tools in a child process. Measuring a large repository takes seconds of CPU, which would freeze
// the window and the tray, and memory that is only released when the process ends.
import { type ChildProcess, fork } from 'node:child_process';
import type { Outcome } from '../../../shared/contracts/contract.ts';
import { TarmacError } from '../../../shared/errors.ts';
import { docsContracts } from '../../../shared/operations/docs.ts';
import { packagePath } from '../../platform/system/package.ts';
import { implementEach } from '../../registry/index.ts';
import type { DocsDependencies } from '../tools/runtime/define-tool.ts';
import type { ToolReply, ToolRequest } from './messages.ts';

/** Long enough for an agent's next call to find the repository's files already parsed. */
const IDLE_TIMEOUT_MS = 5 * 60_000;

const ENDED_OUTCOME: Outcome = {
  ok: false,
  error: { code: 'internal', message: 'The process that runs the docs tools ended before it answered' },
};

class ToolProcess {
  hasEnded = false;
  readonly #child: ChildProcess;
  readonly #waiting = new Map<number, (outcome: Outcome) => void>();
  #lastId = 0;
  #idle?: NodeJS.Timeout;

  constructor() {
    this.#child = fork(packagePath('dist', 'command', 'docs-tools.cjs'), {
      // In the window the program is Electron, which this turns into Node.
      env: { ...process.env, ELECTRON_RUN_AS_NODE: '1' },
      execArgv: [],
      serialization: 'advanced',
      stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
    });
    this.#child.on('message', ({ id, outcome }: ToolReply) => this.#settle(id, outcome));
    this.#child.on('error', () => this.#end()).on('close', () => this.#end());
  }

  call(request: Omit<ToolRequest, 'id'>): Promise<Outcome> {
    const id = ++this.#lastId;
    clearTimeout(this.#idle);
    this.#child.ref();
    this.#child.channel?.ref();
    return new Promise((resolve) => {
      this.#waiting.set(id, resolve);
      this.#child.send({ id, ...request });
    });
  }

  #settle(id: number, outcome: Outcome): void {
    this.#waiting.get(id)?.(outcome);
    this.#waiting.delete(id);
    if (this.#waiting.size > 0 || this.hasEnded) return;
    this.#child.unref();
    this.#child.channel?.unref();
    this.#idle = setTimeout(() => this.#end(), IDLE_TIMEOUT_MS).unref();
  }

  #end(): void {
    this.hasEnded = true;
    clearTimeout(this.#idle);
    this.#child.kill();
    for (const id of this.#waiting.keys()) this.#settle(id, ENDED_OUTCOME);
  }
}

let current: ToolProcess | undefined;

/** The same operations as `docsOperations`, each passed on to the tool process. */
export const docsOperationsInChild = ({ home, clock }: DocsDependencies) =>
  implementEach(docsContracts, (name) => async (input) => {
    if (!current || current.hasEnded) current = new ToolProcess();
    const env = { ...home.env, TARMAC_HOME: home.root };
    const outcome = await current.call({ name, input, env, now: clock.now() });
    if (outcome.ok) return outcome.value;
    throw new TarmacError(outcome.error.code, outcome.error.message, outcome.error.hint);
  });
