import type { AgentEventData, PermissionQuestion, Remember } from './agent-use.ts';
import type { ChildEventData } from './children.ts';
import type { SharingEventData } from './sharing.ts';
import type { Approval, RunStatus, RunSummary } from './view.ts';
import type { WorktreeEventData } from './worktree.ts';

export interface AgentSessionRef {
  agent: string;
  id: string;
}

export type ApprovalQuestion = Pick<Approval, 'kind' | 'message' | 'revisable' | 'decisions'> & PermissionQuestion;

export interface ApprovalAnswer {
  decision: string;
  text: string;
  /** A rejection that ends the run even where the gate could send the work back. */
  final?: true;
  /** Of a permission: give the same answer, unasked, from now on. */
  remember?: Remember;
}

export interface Iteration {
  iteration: number;
  output: string;
  met: boolean;
  session?: AgentSessionRef;
}

type NoData = Record<string, never>;

interface RunEventData extends WorktreeEventData, SharingEventData {
  workflow_started: NoData;
  /** Of the completed nodes, `again` run once more, and `doubted` stand only if their dependencies end as before. */
  workflow_resumed: { again?: string[]; doubted?: string[] };
  workflow_paused: NoData;
  workflow_interrupted: NoData;
  workflow_completed: NoData;
  workflow_failed: { error: string };
  workflow_cancelled: { error: string };
  /** Anyone may ask; whoever drives the run stops its nodes and ends it. */
  cancel_requested: { reason: string };
  /** A run below this one was cancelled, so the nodes that wait for children must look again. */
  children_stirred: NoData;
  /** Stored for the first failure only. Settling is tried again until it succeeds. */
  settling_failed: { error: string };
  settled: { report?: string };
}

interface NodeEventData extends AgentEventData, ChildEventData {
  node_started: { attempt: number };
  /** A node that had paused goes on with its answer. */
  node_continued: NoData;
  /** The node has nothing to do until its body has run, a child is answered, or its folder is free for a child. */
  node_waiting: { on: 'body' | 'children' | 'turn' };
  node_confirmed: NoData;
  node_reopened: NoData;
  node_retrying: { error: string; delayMs: number };
  /** With `ofRun`, it stays among the run's own warnings. */
  node_warning: { message: string; cutShort?: boolean; ofRun?: boolean };
  node_completed: { output: string; session?: AgentSessionRef };
  /** `blocking` keeps the dependents pending whatever their rule; `restart` sends a loop back to iteration 1. */
  node_failed: { error: string; blocking?: boolean; restart?: boolean };
  node_skipped: { reason: string };
  approval_requested: ApprovalQuestion;
  approval_received: ApprovalAnswer & { child?: { index: number; request: number } };
  approval_withdrawn: NoData;
  session_continued: AgentSessionRef;
  outcome_given: { outcome: NonNullable<RunSummary['outcome']> };
  rework_completed: { output: string };
  loop_iteration_started: { iteration: number };
  loop_iteration_completed: Iteration;
}

type Tagged<Data> = { [Type in keyof Data]: { type: Type; data: Data[Type] } }[keyof Data];

export type NodeEvent = Tagged<NodeEventData>;
export type NewEvent = (Tagged<RunEventData> & { nodeId?: undefined }) | (NodeEvent & { nodeId: string });
export type RunEvent = NewEvent & { seq: number; at: string };

export const STATUS_AFTER: Partial<Record<RunEvent['type'], RunStatus>> = {
  workflow_started: 'running',
  workflow_resumed: 'running',
  approval_received: 'running',
  children_stirred: 'running',
  workflow_paused: 'paused',
  workflow_interrupted: 'interrupted',
  workflow_completed: 'completed',
  workflow_failed: 'failed',
  workflow_cancelled: 'cancelled',
};

export const ENDED_STATUSES: readonly RunStatus[] = ['completed', 'failed', 'cancelled'];
export const UNENDED_STATUSES: readonly RunStatus[] = ['pending', 'running', 'paused', 'interrupted'];

/** A run in one of these holds its folder, and its approvals can be answered. */
export const LIVE_STATUSES: readonly RunStatus[] = ['running', 'paused'];
