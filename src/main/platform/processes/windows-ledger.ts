// The process ledger on Windows, which has no process groups. Node's own children end with it, since it puts them in
// a job object, but what they started goes on. Those processes still name their dead parent, and are found by that.
import { execFile } from 'node:child_process';
import fs from 'node:fs';
import { promisify } from 'node:util';
import { ignoreMissing } from '../files/read.ts';
import { findProgram } from './find-program.ts';
import { killProcessGroup } from './process-group.ts';
import type { ProcessLedger } from './process-ledger.ts';

/** Windows soon gives a number to another process, so the ledger must tell until when each was ours. */
const HEARTBEAT_MS = 1000;
const TOLERANCE_MS = 500;
const LIST_TIMEOUT_MS = 30_000;

const LIST_PROCESSES = `Get-CimInstance Win32_Process | Where-Object CreationDate | ForEach-Object {
  '{0} {1} {2}' -f $_.ProcessId, $_.ParentProcessId, ([DateTimeOffset]$_.CreationDate).ToUnixTimeMilliseconds() }`;

/** A line is `PID from TIME`, repeated with ` to TIME` at its exit. The file's own time is the last sign of life. */
export function openWindowsLedger(file: string): ProcessLedger {
  fs.writeFileSync(file, '');
  let open = true;
  const note = (line: string) => open && fs.appendFileSync(file, `${line}\n`);
  const heartbeat = setInterval(() => fs.utimes(file, new Date(), new Date(), () => {}), HEARTBEAT_MS).unref();
  return {
    add(leader) {
      const started = `${leader} from ${Date.now()}`;
      note(started);
      return () => void note(`${started} to ${Date.now()}`);
    },
    close() {
      open = false;
      clearInterval(heartbeat);
      fs.rmSync(file, { force: true });
    },
  };
}

async function listProcesses() {
  const powershell = findProgram('powershell', process.env.PATH);
  if (!powershell) throw new Error('powershell is not on PATH');
  const args = ['-NoProfile', '-NonInteractive', '-Command', LIST_PROCESSES.replace('\n', '')];
  const { stdout } = await promisify(execFile)(powershell, args, { windowsHide: true, timeout: LIST_TIMEOUT_MS });
  return [...stdout.matchAll(/^(\d+) (\d+) (\d+)\r?$/gm)].map(([, pid, parent, startedAt]) => ({
    pid: Number(pid),
    parent: Number(parent),
    startedAt: Number(startedAt),
  }));
}

/** Ends what the processes in a dead process's ledger started, each with all below it. */
export async function killWindowsOrphans(file: string): Promise<void> {
  const ledger = ignoreMissing(() => ({ text: fs.readFileSync(file, 'utf8'), aliveAt: fs.statSync(file).mtimeMs }));
  if (!ledger) return;
  const lifetimes = new Map<string, { leader: number; from: number; to: number }>();
  for (const [, leader, from, to] of ledger.text.matchAll(/^(\d+) from (\d+)(?: to (\d+))?\n/gm)) {
    const lifetime = { leader: Number(leader), from: Number(from), to: Number(to ?? ledger.aliveAt + HEARTBEAT_MS) };
    lifetimes.set(`${leader} ${from}`, lifetime);
  }
  // A machine that forbids PowerShell must still be able to resume the run.
  const processes = await (lifetimes.size > 0 ? listProcesses() : Promise.resolve([])).catch((error) => {
    console.error('The processes that an interrupted run left could not be listed:', error);
    return [];
  });

  const orphans = [...lifetimes.values()].flatMap(({ leader, from, to }) => {
    const successor = processes.find(({ pid, startedAt }) => pid === leader && startedAt > from + TOLERANCE_MS);
    const until = Math.min(to, successor?.startedAt ?? to);
    return processes.filter(
      ({ parent, startedAt }) => parent === leader && startedAt > from - TOLERANCE_MS && startedAt <= until,
    );
  });
  await Promise.all(orphans.map(({ pid }) => killProcessGroup(pid)));
  fs.rmSync(file, { force: true });
}
