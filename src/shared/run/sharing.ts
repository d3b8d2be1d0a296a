// Which machine has a run, where several share a store.
import type { RunEvent } from './events.ts';
import type { RunState } from './state.ts';

/** A Tarmac home. Processes that have the same one can reach the same files. */
export interface Machine {
  id: string;
  host: string;
}

/** In place of a machine's id, for a job that any worker may take. */
export const ANY_WORKER = 'any';

export interface SharingProgress {
  /** It is ready to go on, and no process has it. If it had started, it stays `running` and keeps its folder. */
  awaitsDriver?: boolean;
  takenBy?: Machine;
  /** It has written files that only the machine that last took it has. */
  keepsFiles?: boolean;
  /** How often it has been claimed since it last made progress. */
  claimsWithoutProgress?: number;
}

export interface SharingEventData {
  /** With `job`, the store queues it for the workers of that machine, in the same transaction. */
  workflow_released: { job?: string };
  workflow_taken: { by: Machine };
  files_kept: Record<string, never>;
}

const PROGRESS_EVENTS: RunEvent['type'][] = [
  'node_completed',
  'loop_iteration_completed',
  'child_ended',
  'approval_received',
  'workflow_resumed',
];

export const isDriven = ({ status, awaitsDriver }: RunState): boolean => status === 'running' && !awaitsDriver;

export function applySharingEvent(state: RunState, event: RunEvent): void {
  if (state.claimsWithoutProgress && PROGRESS_EVENTS.includes(event.type)) state.claimsWithoutProgress = 0;
  if (event.type === 'files_kept') state.keepsFiles = true;
  else if (event.type === 'workflow_cancelled' || event.type === 'workflow_failed') state.awaitsDriver = false;
  else if (event.type === 'workflow_taken') {
    Object.assign(state, {
      awaitsDriver: false,
      takenBy: event.data.by,
      drive: state.drive + 1,
      claimsWithoutProgress: (state.claimsWithoutProgress ?? 0) + 1,
    });
  } else if (event.type === 'workflow_released') {
    state.awaitsDriver = true;
    // Unlike a resume, this repeats only what was cut off: failed nodes stay failed, and gates stay open.
    for (const node of state.nodes.values()) {
      if (node.state !== 'running' || node.waiting) continue;
      Object.assign(node, { state: 'pending', approval: undefined });
      for (const child of node.children?.values() ?? []) if (child.phase === 'running') child.phase = 'due';
    }
  }
}
