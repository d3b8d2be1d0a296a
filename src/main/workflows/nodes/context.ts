import type { AgentSessionRef, NodeHappening, Question, RunEvent } from '../../../shared/run/events.ts';
import type { NodeProgress } from '../../../shared/run/state.ts';
import type { AgentPort } from '../engine/agent-port.ts';
import type { RunGraph } from '../engine/graph.ts';
import type { EngineDeps } from '../engine/ports.ts';
import type { Decide, RunLog } from '../engine/run-log.ts';
import type { Sight } from '../engine/sight.ts';
import type { ReadValue } from '../engine/values.ts';
import type { Workspace } from '../engine/workspace.ts';
import type { Vertex } from '../format/graph.ts';
import type { Variables } from '../format/references.ts';

/** What the driver gives every node. */
export interface Drive {
  log: RunLog;
  graph: RunGraph;
  workspace: Workspace;
  agents: AgentPort;
  deps: EngineDeps;
  /** Aborts when the run is cancelled or interrupted. */
  signal: AbortSignal;
  commit(decide: Decide): Promise<RunEvent[]>;
}

export interface NodeContext extends Drive {
  vertex: Vertex;
  /** The node's own part of the run's state, kept current. */
  progress: NodeProgress;
  logFile: string;
  /** Throws if the node's `with` cannot be read. */
  sight(): Sight;
  /** Reads references as this node sees them. */
  values(extra?: Variables): ReadValue;
  emit(happening: NodeHappening): Promise<unknown>;
}

/** How a node stops. Most failures are thrown instead, and may then be retried. */
export type NodeResult =
  | { kind: 'completed'; output: string; session?: AgentSessionRef }
  | { kind: 'paused'; question: Question }
  | { kind: 'waiting'; on: NonNullable<NodeProgress['waiting']> }
  | { kind: 'failed'; error: string; blocking?: boolean; restart?: boolean }
  /** Cancels the run. With an `output` the node completes first. */
  | { kind: 'cancels'; reason: string; output?: string };
