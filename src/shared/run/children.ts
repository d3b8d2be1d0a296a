// What a run keeps of its child runs. Their questions are repeated in it and answered in it, so that a person,
// the tray and a hand-off need only ever look at the root run.
import type { Usage } from './agent-use.ts';
import type { ApprovalAnswer, RunEvent } from './events.ts';
import type { NodeProgress, RunState } from './state.ts';
import type { Approval, RunStatus } from './view.ts';

/** An answer that is waiting to be passed to a child, with the child's own id for the question. */
type Relay = ApprovalAnswer & Pick<Approval, 'nodeId' | 'request'>;

export interface ChildProgress {
  runId: string;
  /** `due` after a resume: the child has to be started again. */
  phase: 'due' | 'running' | 'paused' | 'ended';
  ending?: RunStatus;
  /** Why it could not be started or resumed. */
  refusal?: string;
  takesTurn: boolean;
  /** By the request in the child: the question as it is put here, and its `nodeId` there. */
  asking: Map<number, { approval: Approval; nodeId: string }>;
  relays: Relay[];
  /** It, or a run below it, may have changed since its node last checked. */
  needsRecheck: boolean;
  /** What it has spent that its node has counted. */
  usage?: Usage;
}

export interface ChildEventData {
  /** Stored before the child is recorded, and again each time that it is taken up. */
  child_started: { index: number; runId: string; takesTurn: boolean };
  /** `approval` is as the child has it, and `path` leads to the child. */
  child_asked: { index: number; path: string; approval: Approval };
  child_withdrew: { index: number; request: number };
  child_answered: { index: number };
  child_paused: { index: number };
  child_ended: { index: number; status: RunStatus; usage?: Usage; cutShort?: boolean; refusal?: string };
}

export const needsAttention = ({ phase, relays, needsRecheck }: ChildProgress): boolean =>
  phase === 'paused' ? needsRecheck || relays.length > 0 : phase !== 'ended';

export const canTakeTurn = ({ turn }: Pick<RunState, 'turn'>, nodeId: string, index: number): boolean =>
  !turn || (turn.nodeId === nodeId && turn.index === index);

export const listChildren = ({ nodes }: RunState): ChildProgress[] =>
  [...nodes.values()].flatMap(({ children }) => (children ? [...children.values()] : []));

/** The questions of a node's children, each with where its answer must go. */
export const listChildQuestions = ({ children }: NodeProgress) =>
  [...(children ?? [])].flatMap(([index, { asking }]) =>
    [...asking].map(([request, { approval }]) => ({ approval, child: { index, request } })),
  );

export function applyChildEvent(
  state: RunState,
  node: NodeProgress,
  event: Extract<RunEvent, { type: keyof ChildEventData }>,
): void {
  const { index } = event.data;
  const child = node.children?.get(index);
  if (event.type === 'child_started') {
    const { runId, takesTurn } = event.data;
    const kept = child?.runId === runId ? child : { asking: new Map(), relays: [] };
    node.children ??= new Map();
    node.children.set(index, { ...kept, runId, takesTurn, phase: 'running', needsRecheck: false });
    if (takesTurn) state.turn = { nodeId: event.nodeId, index };
  }
  if (!child) return;
  switch (event.type) {
    case 'child_asked': {
      const { approval, path } = event.data;
      const repeated = { runId: child.runId, ...approval, nodeId: `${path}/${approval.nodeId}`, request: event.seq };
      child.asking.set(approval.request, { approval: repeated, nodeId: approval.nodeId });
      break;
    }
    case 'child_withdrew':
      child.asking.delete(event.data.request);
      break;
    case 'child_answered':
      child.relays.shift();
      break;
    case 'child_paused':
      child.phase = 'paused';
      break;
    case 'child_ended':
      Object.assign(child, {
        phase: 'ended',
        ending: event.data.status,
        refusal: event.data.refusal,
        usage: event.data.usage ?? child.usage,
        asking: new Map(),
        relays: [],
      });
      node.cutShort ||= event.data.cutShort;
      if (canTakeTurn(state, event.nodeId, index)) state.turn = undefined;
      break;
  }
}

/** Takes a child's question off the list, and queues its answer. Returns the question. */
export function queueRelay(
  node: NodeProgress,
  answer: ApprovalAnswer,
  to: { index: number; request: number },
): Approval | undefined {
  const child = node.children?.get(to.index);
  const asked = child?.asking.get(to.request);
  if (!child || !asked) return undefined;
  child.asking.delete(to.request);
  child.relays.push({ ...answer, nodeId: asked.nodeId, request: to.request });
  return asked.approval;
}
