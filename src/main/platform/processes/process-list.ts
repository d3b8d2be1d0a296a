import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import { findProgram } from './find-program.ts';

export interface LiveProcess {
  pid: number;
  group: number;
  /** In seconds since the machine started, like `os.uptime()`. */
  startedAt: number;
}

// USER_HZ, which Linux fixes at 100 for every architecture that Node runs on.
const TICKS_PER_SECOND = 100;

/** The members of a process group, without those that have ended but were never reaped. Not for Windows. */
export function listProcessGroup(group: number): LiveProcess[] {
  return (process.platform === 'linux' ? readFromProc() : readFromPs()).filter((member) => member.group === group);
}

// A small Linux system has no `ps`.
function readFromProc(): LiveProcess[] {
  const pids = fs.readdirSync('/proc').filter((name) => /^\d+$/.test(name));
  return pids.flatMap((pid) => {
    let stat: string;
    try {
      stat = fs.readFileSync(`/proc/${pid}/stat`, 'utf8');
    } catch {
      return [];
    }
    // The fields after the command's name, which may itself hold spaces and brackets: see proc(5).
    const fields = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
    return fields[0] === 'Z'
      ? []
      : { pid: Number(pid), group: Number(fields[2]), startedAt: Number(fields[19]) / TICKS_PER_SECOND };
  });
}

function readFromPs(): LiveProcess[] {
  const lines = execFileSync(
    findProgram('ps', process.env.PATH) ?? '/bin/ps',
    ['-A', '-o', 'pid=', '-o', 'pgid=', '-o', 'stat=', '-o', 'etime='],
    {
      encoding: 'utf8',
    },
  );
  return lines
    .trim()
    .split('\n')
    .flatMap((line) => {
      const [pid, group, state = '', elapsed = ''] = line.trim().split(/\s+/);
      const [seconds = 0, minutes = 0, hours = 0, days = 0] = elapsed.split(/[-:]/).map(Number).reverse();
      const age = seconds + 60 * (minutes + 60 * (hours + 24 * days));
      return state.startsWith('Z') ? [] : { pid: Number(pid), group: Number(group), startedAt: os.uptime() - age };
    });
}
