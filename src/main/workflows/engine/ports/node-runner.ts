import type { AgentSessionRef, ApprovalQuestion, NodeEvent, RunEvent } from '../../../../shared/run/events.ts';
import type { ParsedNode } from '../../../../shared/run/kinds/node.ts';
import type { NodeProgress } from '../../../../shared/run/state.ts';
import type { NodeKind } from '../../../../shared/run/view.ts';
import type { Vertex } from '../../format/graph/graph.ts';
import type { Variables } from '../../format/syntax/references.ts';
import type { Decide, RunLog } from '../run/run-log.ts';
import type { RunGraph } from '../scheduling/graph.ts';
import type { NodeScope } from '../scheduling/node-scope.ts';
import type { ReadValue } from '../scheduling/values.ts';
import type { Workspace } from '../workspace/workspace.ts';
import type { AgentPort } from './agent-port.ts';
import type { EnginePorts } from './deps.ts';

/** What the driver gives every node. */
export interface DriveContext {
  log: RunLog;
  graph: RunGraph;
  workspace: Workspace;
  agents: AgentPort;
  deps: EnginePorts;
  /** Aborts when the run is cancelled or interrupted. */
  signal: AbortSignal;
  commit(decide: Decide): Promise<RunEvent[]>;
}

export interface NodeContext extends DriveContext {
  vertex: Vertex;
  /** The node's own part of the run's state, kept current. */
  progress: NodeProgress;
  logFile: string;
  /** What the node's references resolve to. Throws if its `with` cannot be read. */
  scope(): NodeScope;
  /** Reads references as this node sees them. */
  values(extra?: Variables): ReadValue;
  emit(happening: NodeEvent): Promise<unknown>;
}

/** How a node stops. Most failures are thrown instead, and may then be retried. */
export type NodeResult =
  | { kind: 'completed'; output: string; session?: AgentSessionRef }
  | { kind: 'paused'; question: ApprovalQuestion }
  | { kind: 'waiting'; on: NonNullable<NodeProgress['waiting']> }
  | { kind: 'failed'; error: string; blocking?: boolean; restart?: boolean }
  /** Cancels the run. With an `output` the node completes first. */
  | { kind: 'cancels'; reason: string; output?: string };

export type NodeRunner<Node> = (node: Node, context: NodeContext) => Promise<NodeResult>;

/** An include needs no runner: it has been replaced by its block before anything runs. */
export type NodeRunners = { [Kind in Exclude<NodeKind, 'include'>]: NodeRunner<ParsedNode<Kind>> };
