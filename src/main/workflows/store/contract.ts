import { TarmacError } from '../../../shared/errors.ts';
import type { PermissionLevel } from '../../../shared/run/agent-use.ts';
import { ENDED_STATUSES, type RunEvent, STATUS_AFTER } from '../../../shared/run/events.ts';
import type { RunOrigin } from '../../../shared/run/origin.ts';
import type { RunStatus } from '../../../shared/run/view.ts';
import type { Worktree } from '../../../shared/run/worktree.ts';
import type { Inputs } from '../format/inputs.ts';
import type { Variables } from '../format/references.ts';
import type { WorkflowDefinition } from '../format/schema.ts';

/** What a run starts with. It never changes; all that follows is events. */
export interface RunRecord {
  id: string;
  createdAt: string;
  origin: RunOrigin;
  workflow: WorkflowDefinition;
  /** By real path. */
  cwd: string;
  worktree?: Worktree;
  conversationId?: string;
  /** Of a child run. With `sharesLock`, a run above it holds its folder. */
  parent?: { runId: string; sharesLock: boolean };
  /** Names the `$STATE_DIR` that the runs of one project share. */
  project: string;
  arguments: string[];
  inputs: Inputs;
  variables: Variables;
  /** Paths rather than contents: settings may hold secrets, and the others are read when their node starts. */
  places: { commands: string[]; scripts: string[]; settings: string[] };
  /** By node: the ids whose outputs its command file read when the run began. */
  commandReads: [id: string, reads: string[]][];
  /** The same as `permissions: 'all'`. */
  allowTools: boolean;
  permissions?: PermissionLevel;
  allowUnenforced?: boolean;
  /** Started from the app or over MCP, so it counts towards `max_concurrent_runs`. */
  queued: boolean;
}

/** The little that a store derives from a run's events, to list runs and to lock folders. */
export interface RunHead {
  id: string;
  status: RunStatus;
  seq: number;
  /** When the status last changed. */
  statusAt: string;
  handOff: boolean;
  /** A hand-off that has ended, and whose report and action have not yet been seen to. */
  unsettled: boolean;
}

export interface RunFilter {
  statuses?: readonly RunStatus[];
  unsettled?: true;
  limit?: number;
}

export interface Lease {
  release(): void | Promise<void>;
}

/** Any number of processes may use one store at once. */
export interface RunStore {
  /** Stores the run and its first events together, or neither. Throws `FolderLocked` as `append` does. */
  create(record: RunRecord, events: readonly RunEvent[]): Promise<void>;
  /**
   * Adds events, unless another writer has already used the first one's `seq`: then it gives false.
   * Throws `FolderLocked` if they would set the run going in a folder that another run holds.
   */
  append(runId: string, events: readonly RunEvent[]): Promise<boolean>;
  readRecord(runId: string): Promise<RunRecord | undefined>;
  /** The events after `seq`. Without `outputs`, each `node_completed` has an empty one. */
  readEvents(runId: string, seq: number, outputs: boolean): Promise<RunEvent[]>;
  /** Newest first. */
  list(filter?: RunFilter): Promise<RunHead[]>;
  /** The id of the running or paused run that holds a folder. */
  holderOf(folder: string): Promise<string | undefined>;
  /** The sole right to drive a run, or undefined if another has it. It ends with its process. */
  lease(runId: string): Promise<Lease | undefined>;
  isLeased(runId: string): Promise<boolean>;
  delete(runId: string): Promise<void>;
  close(): Promise<void>;
}

export class FolderLocked extends TarmacError {
  readonly holder: string;

  constructor(folder: string, holder: string) {
    super(
      'folder_locked',
      `${folder} is in use by run ${holder}. Let it finish, or end it with: tarmac workflow cancel ${holder}`,
    );
    this.holder = holder;
  }
}

export const lockedFolder = ({ workflow, cwd }: RunRecord): string | null =>
  workflow.mutates_checkout === false ? null : cwd;

export function firstHead({ id, createdAt, origin }: RunRecord): RunHead {
  return { id, status: 'pending', seq: 0, statusAt: createdAt, handOff: origin.action !== undefined, unsettled: false };
}

export function headAfter(head: RunHead, events: readonly RunEvent[]): RunHead {
  const next = { ...head };
  for (const { type, seq, at } of events) {
    next.seq = seq;
    const status = STATUS_AFTER[type];
    if (status)
      Object.assign(next, { status, statusAt: at, unsettled: head.handOff && ENDED_STATUSES.includes(status) });
    if (type === 'settled') next.unsettled = false;
  }
  return next;
}

/** For an event whose output is stored apart, or not wanted. */
export const withOutput = (event: RunEvent, output: string): RunEvent =>
  event.type === 'node_completed' ? { ...event, data: { ...event.data, output } } : event;

export function newerFormat(what: string, found: number, known: number): TarmacError {
  return new TarmacError(
    'unavailable',
    `${what} has format version ${found}, and this Tarmac reads up to ${known}. Upgrade Tarmac.`,
  );
}
