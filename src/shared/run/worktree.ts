// What a run keeps of its worktree and of the changes that it makes.
import type { RunEvent } from './events.ts';
import type { WorktreeView } from './view.ts';

/** Fixed when the run is recorded. The worktree's path is the run's `cwd`. */
export interface Worktree {
  branch: string;
  /** The user's own folder. */
  checkout: string;
  /** The commit that the branch is cut from, if it does not exist yet. */
  from: string;
  /** The branch that it merges into. There is none if the checkout was on no branch. */
  base?: string;
  /** The branch was there before this run, and does not bear one of Tarmac's names, so it may be the user's own. */
  borrowed?: boolean;
}

export type Landed = NonNullable<WorktreeView['landed']>;

/** The run's files as they stood when a gate asked. */
interface Snapshot {
  gate: string;
  /** A git tree. */
  tree: string;
}

export interface WorktreeProgress extends Pick<WorktreeView, 'settingUp' | 'landed' | 'pullRequest'> {
  /** What was checked out before the first node. A run with a worktree has it once that is ready. */
  startCommit?: string;
  /** Oldest first, each with the `seq` of its event. */
  snapshots?: (Snapshot & { seq: number })[];
  /** The branch's last commit when it was merged or discarded. */
  landedCommit?: string;
  /** The hand-off had been settled when its work, or a child's, was landed, so settling has only the follow-up left to tick. */
  settledBeforeLanding?: boolean;
}

export interface WorktreeEventData {
  setup_started: { command: string };
  folder_ready: { commit: string };
  snapshot_taken: Snapshot;
  pull_request_opened: { url: string };
  landed: { how: Landed; commit?: string };
  /** With a completed hand-off: the work of a run below it is landed, so there is a follow-up to tick. */
  child_landed: { runId: string };
}

type LandingState = WorktreeProgress & { settled: boolean };

function markUnsettled(state: LandingState): void {
  state.settledBeforeLanding ||= state.settled;
  state.settled = false;
}

export function applyWorktreeEvent(state: LandingState, event: RunEvent): void {
  switch (event.type) {
    case 'setup_started':
      state.settingUp = event.data.command;
      break;
    case 'folder_ready':
      state.settingUp = undefined;
      state.startCommit = event.data.commit;
      break;
    case 'snapshot_taken':
      state.snapshots = [...(state.snapshots ?? []), { ...event.data, seq: event.seq }];
      break;
    case 'pull_request_opened':
      state.pullRequest = event.data.url;
      break;
    case 'landed':
      state.landed = event.data.how;
      state.landedCommit = event.data.commit;
      markUnsettled(state);
      break;
    case 'child_landed':
      markUnsettled(state);
      break;
  }
}

export const toWorktreeView = (
  worktree: Worktree | undefined,
  { status, settingUp, landed, pullRequest }: WorktreeProgress & { status: string },
): WorktreeView => ({
  branch: worktree?.branch,
  base: worktree?.base,
  checkout: worktree?.checkout,
  settingUp: status === 'running' ? settingUp : undefined,
  landed,
  pullRequest,
});
