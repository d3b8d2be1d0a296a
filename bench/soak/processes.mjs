// Starts each `tarmac` of the soak, and kills some of them. It never signals a process that it did not start.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { BIN } from '../measure.mjs';
import { diceFor } from './dice.mjs';

const PROBE = path.join(import.meta.dirname, 'probe.cjs');
/** Within how many of the moments around its writes to the vault a process that is to die there does so. */
const MOMENTS = { app: 300, client: 20, command: 4 };

export class Processes {
  /** Those that may be killed, with their roles. */
  mortals = new Map();
  /** Those whose memory is followed, by name. */
  steady = new Map();
  #alive = new Set();
  #home;
  #ledger;
  #dice;

  constructor(home, ledger, seed) {
    this.#home = home;
    this.#ledger = ledger;
    this.#dice = diceFor(seed, 'deaths');
  }

  /** `ended` resolves to the exit code, or to null after a kill. */
  start(role, args, { isMortal = true, env } = {}) {
    const diesAt = isMortal && this.#dice.chance(0.5) ? this.#dice.between(1, MOMENTS[role]) : 0;
    const child = spawn(process.execPath, ['--expose-gc', '--require', PROBE, BIN, ...args], {
      cwd: this.#home.at('user'),
      env: { ...this.#home.env, ...env, SOAK_DIES_AT: diesAt },
    });
    child.stdin.on('error', () => {});
    child.stderr.on('data', (chunk) => fs.appendFileSync(this.#home.at(`${role}.log`), chunk));
    if (isMortal) this.mortals.set(child, role);
    this.#alive.add(child);
    const ended = once(child, 'exit').then(([code, signal]) => {
      this.mortals.delete(child);
      this.#alive.delete(child);
      if (signal === 'SIGKILL') this.#ledger.count('killed', child.killed ? role : `${role} mid-edit`);
      else if (signal || (code !== 0 && role !== 'command'))
        this.#ledger.surprises.push(`The ${role} ended with ${signal ?? code}: see ${role}.log`);
      return code;
    });
    return { child, ended };
  }

  stopAll() {
    for (const child of this.#alive) child.kill();
  }

  /** A command's answer, or nothing if it was killed. Only exit code 2 promises that nothing has changed. */
  async run(args) {
    const { child, ended } = this.start('command', args);
    const [, said, code] = await Promise.all([text(child.stdout), text(child.stderr), ended]);
    if (code === null) return undefined;
    return { ok: code !== 2 && !said.startsWith('Error:'), text: said };
  }
}

export async function killer({ seed, processes }, signal) {
  const dice = diceFor(seed, 'killer');
  while (await dice.pause(1000, 5000, signal)) dice.pick([...processes.mortals.keys()])?.kill('SIGKILL');
}
