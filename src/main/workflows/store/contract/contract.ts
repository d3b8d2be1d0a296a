import { TarmacError } from '../../../../shared/errors.ts';
import type { PermissionLevel } from '../../../../shared/run/agent-use.ts';
import { ENDED_STATUSES, type RunEvent, STATUS_AFTER } from '../../../../shared/run/events.ts';
import type { RunOrigin } from '../../../../shared/run/origin.ts';
import type { Machine } from '../../../../shared/run/sharing.ts';
import type { RunStatus } from '../../../../shared/run/view.ts';
import type { Worktree } from '../../../../shared/run/worktree.ts';
import type { Inputs } from '../../format/definition/inputs.ts';
import type { LinkedDefinition } from '../../format/graph/graph.ts';
import type { Variables } from '../../format/syntax/references.ts';

export interface ParentLink {
  runId: string;
  /** The prefix of the child's node ids in its parent's approvals: `NODE` or `NODE/INDEX`. */
  path: string;
  /** The names of the workflows above it, topmost first. */
  lineage: string[];
  /** A run above it holds its folder. */
  sharesLock: boolean;
  /** The user's own folder. */
  checkout: string;
}

/** What a worker needs to choose the run's folder and worktree on its own machine. */
export interface WorkOrder {
  /** As the machine that queued it spells it, and any other spelling that `repo_paths` may know. Empty for a new folder. */
  folder: string[];
  worktree?: boolean;
  branch?: string;
  from?: string;
  baseBranch?: string;
  /** The id of the machine whose paths the record has. */
  placedOn?: string;
}

/** What a run starts with. All that follows is events; only a worker changes it, to put in its own paths. */
export interface RunRecord extends LinkedDefinition {
  id: string;
  createdAt: string;
  origin: RunOrigin;
  warnings?: string[];
  /** By real path. */
  cwd: string;
  worktree?: Worktree;
  /** What was checked out, for a run that works in place in a repository. */
  startCommit?: string;
  conversationId?: string;
  parent?: ParentLink;
  /** In a shared store: where it was recorded, which is also where its hand-off is settled. */
  machine?: Machine;
  worker?: WorkOrder;
  /** Names the `$STATE_DIR` that the runs of one project share. */
  project: string;
  arguments: string[];
  inputs: Inputs;
  variables: Variables;
  /** Paths rather than contents: settings may hold secrets, and the others are read when their node starts. */
  places: { commands: string[]; scripts: string[]; settings: string[] };
  /** The folders whose workflows counted, and do for its children. */
  scope?: { project?: string; vault?: string };
  /** By node: the ids whose outputs its command file read when the run began. */
  commandReads: [id: string, reads: string[]][];
  permissions: PermissionLevel;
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
  /** A hand-off that has ended, but whose report is not filed and whose action is not updated yet. */
  unsettled: boolean;
}

export interface RunFilter {
  ids?: readonly string[];
  statuses?: readonly RunStatus[];
  unsettled?: true;
  limit?: number;
}

export interface Lease {
  /** For a lease that can end while its process lives. Nothing can then be added to the run from here. */
  lost?: AbortSignal;
  release(): void | Promise<void>;
}

/** A machine at work on a shared store: an app, which drives its own runs, or a worker. */
export interface Presence {
  machine: string;
  role: 'app' | 'worker';
}

export interface WorkOptions {
  machine: string;
  concurrency: number;
  signal: AbortSignal;
  /** Handles one job. It may return the job, to be queued again for a machine or for later. */
  work(runId: string): Promise<{ job: string; afterMs?: number } | undefined>;
  /** Called every few seconds while the database is there. */
  sweep(): Promise<unknown>;
  onReady(): void;
  onError(message: string): void;
}

/** What only a store that several machines use can do. */
export interface SharedStore {
  /** Replaces a record, and moves its run's folder lock to this host. The caller holds the lease. */
  relocate(record: RunRecord): Promise<void>;
  /** Marks this machine as connected until `signal` aborts. */
  announcePresence(as: Presence, signal: AbortSignal): Promise<void>;
  /** With `ANY_WORKER` for the machine, whether some worker is. */
  isPresent(who: Presence): Promise<boolean>;
  /** Takes jobs until the signal aborts and those in hand are done. */
  work(options: WorkOptions): Promise<void>;
}

/** Any number of processes may use one store at once. */
export interface RunStore {
  shared?: SharedStore;
  /** Stores the run and its first events together, or neither. Throws `FolderLocked` as `append` does. */
  create(record: RunRecord, events: readonly RunEvent[]): Promise<void>;
  /**
   * Adds events, unless another writer has already used the first one's `seq`: then it returns false.
   * Throws `FolderLocked` if they would set the run going in a folder that another run holds.
   */
  append(runId: string, events: readonly RunEvent[]): Promise<boolean>;
  readRecord(runId: string): Promise<RunRecord | undefined>;
  /** The events after `seq`. Without `outputs`, each `node_completed` has an empty one. */
  readEvents(runId: string, seq: number, outputs: boolean): Promise<RunEvent[]>;
  /** Newest first. */
  list(filter?: RunFilter): Promise<RunHead[]>;
  count(statuses?: readonly RunStatus[]): Promise<number>;
  /** The id of the running or paused run that holds a folder. */
  findFolderHolder(folder: string): Promise<string | undefined>;
  /** A note is a JSON value that is kept beside a run's events, and deleted with them. A run that is gone takes none. */
  writeNote(runId: string, name: string, value: unknown): Promise<void>;
  /** By run id. A note that is missing or damaged is left out. */
  readNotes(runIds: readonly string[], name: string): Promise<Map<string, unknown>>;
  /** Calls `onChange` after any process creates, changes or deletes a run, until `signal` aborts. It can miss one. */
  watch(onChange: () => void, signal: AbortSignal): Promise<void>;
  /** The sole right to drive a run, or undefined if another has it. It ends with its process. */
  lease(runId: string): Promise<Lease | undefined>;
  isLeased(runId: string): Promise<boolean>;
  /** Where a lease is a file, removes those of runs that were killed before they were recorded. */
  forgetStrayLeases?(): Promise<void>;
  delete(runId: string): Promise<void>;
  /** In bytes. */
  size(): Promise<number>;
  /** Frees the space that deleted runs took. */
  compact(): Promise<void>;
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

export const getLockedFolder = ({ workflow, cwd, parent }: RunRecord): string | null =>
  workflow.mutates_checkout === false || parent?.sharesLock ? null : cwd;

/** The user's own folder, wherever the run works. Settings for a repository go by it. */
export const getCheckout = ({ parent, worktree, cwd }: RunRecord): string =>
  parent?.checkout ?? worktree?.checkout ?? cwd;

export function createHead({ id, createdAt, origin }: RunRecord): RunHead {
  return { id, status: 'pending', seq: 0, statusAt: createdAt, handOff: origin.action !== undefined, unsettled: false };
}

export function advanceHead(head: RunHead, events: readonly RunEvent[]): RunHead {
  const next = { ...head };
  for (const { type, seq, at } of events) {
    next.seq = seq;
    const status = STATUS_AFTER[type];
    if (status)
      Object.assign(next, { status, statusAt: at, unsettled: head.handOff && ENDED_STATUSES.includes(status) });
    if (type === 'settled') next.unsettled = false;
    // After a merge or a discard, the follow-up action must be completed. That is retried like any settling.
    if (type === 'landed' || type === 'child_landed') next.unsettled = head.handOff;
  }
  return next;
}

export const readNote = async (store: RunStore, runId: string, name: string): Promise<unknown> =>
  (await store.readNotes([runId], name)).get(runId);

/** For an event whose output is stored apart, or not wanted. */
export const withOutput = (event: RunEvent, output: string): RunEvent =>
  event.type === 'node_completed' ? { ...event, data: { ...event.data, output } } : event;
