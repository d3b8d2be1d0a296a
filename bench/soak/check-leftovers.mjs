// What must be gone once the work is done. It only looks: a stray process is reported, never signalled.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { BIN } from '../measure.mjs';
import { filesBelow, linesOf } from './home.mjs';

/** A run's id, or the name of its worktree. */
const OF_A_RUN = /[0-9A-Z]{26}|^do-t\d+/;

/** Those that `look` finds each time, since a lock may be held for a moment and a process may be on its way out. */
async function lasting(look) {
  let found = look();
  for (let again = 0; again < 10 && found.length > 0; again++) {
    await sleep(300);
    const still = look();
    found = found.filter((one) => still.includes(one));
  }
  return found;
}

/** While the app is up and idle, it holds its own lock and no other. */
export async function checkLocks({ home }) {
  const files = ['locks', 'workflows.db-locks'].flatMap((folder) => filesBelow(home.at('home', folder)));
  const byInode = new Map(files.map((file) => [String(fs.statSync(file).ino), file]));
  const held = await lasting(() =>
    linesOf('/proc/locks').flatMap((line) => byInode.get(/:\w+:(\d+) /.exec(line)?.[1]) ?? []),
  );
  const own = home.at('home/locks/app');
  const faults = held.filter((file) => file !== own).map((file) => `${file} is held`);
  return { faults: held.includes(own) ? faults : [...faults, "Not even the app's own lock shows in /proc/locks"] };
}

function strays({ root }) {
  return fs.readdirSync('/proc').flatMap((pid) => {
    try {
      const fields = (name) => fs.readFileSync(`/proc/${pid}/${name}`, 'utf8').split('\0');
      return fields('environ').includes(`SOAK=${root}`)
        ? `Process ${pid} lives on: ${fields('cmdline').join(' ')}`
        : [];
    } catch {
      // No process, one that has ended, or another user's.
      return [];
    }
  });
}

export async function checkLeftovers({ home }) {
  const isTemporary = (file) => /\.(tmp|lock|sock)$|^journal$/.test(path.basename(file));
  const files = ['vault', 'home', 'repo'].flatMap((folder) => filesBelow(home.at(folder))).filter(isTemporary);
  return { faults: [...(await lasting(() => strays(home))), ...files.map((file) => `${file} was left behind`)] };
}

/** What a killed node leaves in its run's own folders stays until the run is cleaned up. */
export function checkCleanup({ home }) {
  const said = execFileSync(process.execPath, [BIN, 'workflow', 'cleanup', '0'], { env: home.env, encoding: 'utf8' });
  const left = filesBelow(home.at('home')).filter((file) => OF_A_RUN.test(path.basename(file)));
  return { faults: left.map((one) => `${one} was left behind`), notes: [said.trim()] };
}
