// A file that lists the process groups we started, so that another process can end them if we are killed.

import fs from 'node:fs';
import os from 'node:os';
import { ignoreMissing } from '../files/read.ts';
import { IS_WINDOWS } from '../system/os.ts';
import { killProcessGroup, signalProcessGroup } from './process-group.ts';
import { listProcessGroup } from './process-list.ts';
import { killWindowsOrphans, openWindowsLedger } from './windows-ledger.ts';

export interface ProcessLedger {
  /** Notes a new group. Call the result when its leader has exited. */
  add(leader: number): () => void;
  /** Forgets every group: what is left in the background was meant to live on. */
  close(): void;
}

/** How far the system's note of a process's start may lie from ours, taken just after. */
const START_TOLERANCE_S = 5;
/** Setting the clock moves the boot time too, but by less than a restart does. */
const BOOT_TOLERANCE_S = 60;

const bootTime = () => Date.now() / 1000 - os.uptime();

export function openProcessLedger(file: string): ProcessLedger {
  if (IS_WINDOWS) return openWindowsLedger(file);
  const descriptor = fs.openSync(file, 'w');
  let open = true;
  const note = (line: string) => open && fs.writeSync(descriptor, `${line}\n`);
  note(String(bootTime()));
  return {
    add(leader) {
      note(`${leader} ${os.uptime()}`);
      return () => void (signalProcessGroup(leader, 0) || note(`${leader} gone`));
    },
    close() {
      open = false;
      fs.closeSync(descriptor);
      fs.rmSync(file, { force: true });
    },
  };
}

/** Ends the groups in a dead process's ledger, and none whose number has since gone to someone else. */
export async function killOrphans(file: string): Promise<void> {
  if (IS_WINDOWS) return killWindowsOrphans(file);
  const [boot, ...lines] =
    ignoreMissing(() => fs.readFileSync(file, 'utf8'))
      ?.split('\n')
      .slice(0, -1) ?? [];
  const sameBoot = Math.abs(Number(boot) - bootTime()) < BOOT_TOLERANCE_S;
  const starts = new Map(lines.map((line) => line.split(' ').map(Number) as [number, number]));

  const ours = [...starts].filter(([leader, startedAt]) => {
    if (Number.isNaN(startedAt) || !(leader > 1)) return false;
    const members = listProcessGroup(leader);
    const head = members.find(({ pid }) => pid === leader);
    if (head) return Math.abs(head.startedAt - startedAt) < START_TOLERANCE_S;
    return sameBoot && members.some((member) => member.startedAt > startedAt - START_TOLERANCE_S);
  });
  await Promise.all(ours.map(([leader]) => killProcessGroup(leader)));
  // The longer it stayed, the likelier its numbers would name other groups.
  fs.rmSync(file, { force: true });
}
