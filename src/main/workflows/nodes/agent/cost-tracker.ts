// What a node's turns cost. An agent reports a session's running total, so a turn's cost is a difference.
import { roundCost } from '../../../../shared/run/agent-use.ts';
import type { UsageReport } from '../../engine/ports/agent-port.ts';
import type { NodeContext } from '../../engine/ports/node-runner.ts';
import { getOwnAgentFields } from '../../format/inspection/models.ts';

/** The cost of a node across its retries and iterations. A resumed node gets its whole budget again. */
const spentByNode = new WeakMap<NodeContext, number>();

export class CostTracker {
  readonly #context: NodeContext;
  readonly #sessionId: string;
  #total?: number;
  #turn: { tokens?: number; costUsd?: number } = {};

  /** `costUsd` is the session's total when its last node completed. */
  constructor(context: NodeContext, sessionId: string, costUsd?: number) {
    this.#context = context;
    this.#sessionId = sessionId;
    this.#total = costUsd;
    // A turn that failed has added to the session too.
    for (const { sessionCost } of context.log.state.nodes.values()) {
      if (sessionCost?.id === sessionId) this.#total = Math.max(this.#total ?? 0, sessionCost.costUsd);
    }
  }

  get sessionCostUsd(): number | undefined {
    return this.#total;
  }

  record({ tokens = this.#turn.tokens, sessionCostUsd }: UsageReport): void {
    this.#turn.tokens = tokens;
    if (sessionCostUsd === undefined) return;
    const before = this.#total ?? 0;
    // A total that has fallen was counted afresh.
    const increase = sessionCostUsd < before ? sessionCostUsd : sessionCostUsd - before;
    this.#total = sessionCostUsd;
    this.#turn.costUsd = roundCost((this.#turn.costUsd ?? 0) + increase);
    spentByNode.set(this.#context, roundCost((spentByNode.get(this.#context) ?? 0) + increase));
  }

  /** What to say if the node has gone over its budget. */
  describeOverspend(): string | undefined {
    const { maxBudgetUsd = Infinity } = getOwnAgentFields(this.#context.vertex.node);
    const spent = spentByNode.get(this.#context) ?? 0;
    return spent > maxBudgetUsd
      ? `The agent has cost $${spent}, over the node's maxBudgetUsd of $${maxBudgetUsd}`
      : undefined;
  }

  async endTurn(): Promise<void> {
    const turn = this.#turn;
    this.#turn = {};
    if (turn.tokens === undefined && turn.costUsd === undefined) return;
    const session = this.#total === undefined ? undefined : { id: this.#sessionId, costUsd: this.#total };
    await this.#context.emit({ type: 'usage_reported', data: { ...turn, session } });
  }
}
