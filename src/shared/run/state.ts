// What is known of a run at one moment. `fold.ts` works it out from the run's events.
import type { AgentProgress } from './agent-use.ts';
import { type ChildProgress, listChildQuestions } from './children.ts';
import { type AgentSessionRef, type ApprovalAnswer, type Iteration, LIVE_STATUSES, type NodeEvent } from './events.ts';
import type { SharingProgress } from './sharing.ts';
import type { Approval, NodeState, RunStatus, RunSummary } from './view.ts';
import type { WorktreeProgress } from './worktree.ts';

interface NodeOutcome {
  state: NodeState;
  output: string;
}

export interface NodeProgress extends AgentProgress {
  state: NodeState;
  output: string;
  error?: string;
  startedAt?: string;
  endedAt?: string;
  session?: AgentSessionRef;
  blocking?: boolean;
  cutShort?: boolean;
  approval?: Approval;
  /** A gate's answer, kept until the node has acted on it, so that a crash cannot lose it. */
  answer?: ApprovalAnswer;
  /** The `request` of the question that `answer` belongs to. */
  answered?: number;
  rejections: number;
  rework?: string;
  iteration?: number;
  lastIteration?: Iteration;
  /** Set while it is `running` with no work of its own. */
  waiting?: Extract<NodeEvent, { type: 'node_waiting' }>['data']['on'];
  /** The group whose body it is in; and of a group, its body. */
  group?: string;
  body?: string[];
  /** How it ended in its group's iteration before. */
  previous?: NodeOutcome;
  /** How it last ended and when, kept through a resume. `changed` is when it last ended otherwise than before. */
  last?: NodeOutcome & { seq: number; changed: number };
  /**
   * It is completed, but must run again if a dependency now ends differently. Its dependents wait until that is
   * known.
   */
  doubted?: boolean;
  /** The session that it last went on with, and when. */
  continued?: AgentSessionRef & { seq: number };
  givesOutcome?: boolean;
  children?: Map<number, ChildProgress>;
}

export interface Decision
  extends ApprovalAnswer,
    Pick<Approval, 'nodeId' | 'kind' | 'message' | 'request' | 'revisable' | 'rule'> {
  at: string;
}

export interface RunState extends WorktreeProgress, SharingProgress {
  status: RunStatus;
  seq: number;
  /** Rises each time a process takes the run on, so that an earlier driver can tell it has been replaced. */
  drive: number;
  error?: string;
  cancelReason?: string;
  endedAt?: string;
  /** Whether the hand-off has been settled since the run last ended. */
  settled: boolean;
  settlingProblem?: string;
  report?: string;
  /** Those that came up while it ran. The record has those of its start. */
  warnings?: string[];
  outcome?: RunSummary['outcome'];
  /** The child that has the run's folder to itself. It keeps it while paused. */
  turn?: { nodeId: string; index: number };
  nodes: Map<string, NodeProgress>;
  decisions: Decision[];
}

/** The part of a state that the scheduler reads. */
export type SchedulerState = Pick<RunState, 'cancelReason' | 'turn'> & { nodes: Pick<RunState['nodes'], 'get'> };

/** The questions that can be answered now, oldest first. */
export function listWaitingApprovals({ status, cancelReason, nodes }: RunState): Approval[] {
  if (!LIVE_STATUSES.includes(status) || cancelReason !== undefined) return [];
  const listQuestions = (node: NodeProgress) =>
    node.children && node.state === 'running'
      ? listChildQuestions(node).map(({ approval }) => approval)
      : (node.approval ?? []);
  return [...nodes.values()].flatMap(listQuestions).sort((a, b) => a.request - b.request);
}

export const getCompletedOutputs = ({ nodes }: RunState): Map<string, string> =>
  new Map([...nodes].filter(([, { state }]) => state === 'completed').map(([id, { output }]) => [id, output]));
