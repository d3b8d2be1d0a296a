// Chooses the agent session that a prompt or a command continues.

import { TarmacError } from '../../../../shared/errors.ts';
import type { AgentSessionRef } from '../../../../shared/run/events.ts';
import { getOptions, getRepetition, getResumedNodeId } from '../../../../shared/run/kinds/node.ts';
import type { RunState } from '../../../../shared/run/state.ts';
import { writeAtomically } from '../../../platform/files/atomic-file.ts';
import { digest } from '../../../platform/files/digest.ts';
import { readText } from '../../../platform/files/read.ts';
import type { NodeContext } from '../../engine/ports/node-runner.ts';
import { findVertex, isFirstInInclude, type NodeLevel, type Vertex } from '../../format/graph/graph.ts';
import { chooseAgent } from '../../format/inspection/models.ts';
import { parseJson } from '../../format/syntax/json.ts';
import type { EarlierSession } from './conversation.ts';

/** The session last completed in the unbroken series of one-node layers that ends at `reader`, or at the level's end. */
export function findLastSession(
  { layers, group }: NodeLevel,
  { nodes }: RunState,
  reader?: Vertex,
): AgentSessionRef | undefined {
  for (let layer = reader?.layer ?? layers.length - 1; layer >= 0; layer--) {
    const [vertex, another] = layers[layer] ?? [];
    if (!vertex || another) return undefined;
    const { state, session } = nodes.get(vertex.id) ?? {};
    if (state === 'completed' && session) return session;
    if (
      getOptions(vertex.node).context !== 'shared' &&
      reader?.guards.some((include) => vertex.guards.includes(include) && isFirstInInclude(vertex, include))
    )
      return undefined;
  }
  return group && !getRepetition(group.node)?.fresh_context ? nodes.get(group.id)?.lastIteration?.session : undefined;
}

/** The file that keeps a node's session from one run of a conversation to the next, if it is to be kept. */
function getSessionFile({ vertex, log, workspace, agents }: NodeContext) {
  const { id, node, source, defaults } = vertex;
  const { conversationId, project, workflow } = log.record;
  const options = getOptions(node);
  if (!conversationId || options.context === 'fresh' || !(options.persist_session ?? source.workflow.persist_sessions))
    return undefined;
  const { provider: agent } = chooseAgent(node, defaults, workspace.settings, agents.roster().defaultAgent);
  return workspace.home.path(
    'sessions',
    `${digest(JSON.stringify([project, workflow.name, conversationId, id, agent]))}.json`,
  );
}

export async function saveSession(session: AgentSessionRef, context: NodeContext): Promise<void> {
  const file = getSessionFile(context);
  if (file) await writeAtomically(file, JSON.stringify(session));
}

function getNamedSession(name: string, { vertex }: NodeContext, { nodes }: RunState): EarlierSession {
  const { state, session, last } = nodes.get(findVertex(vertex.names, name)?.id ?? '') ?? {};
  if (state !== 'completed' || !session)
    throw new TarmacError(
      'invalid_input',
      `There is no session of '${name}' to resume, since that node did not complete`,
    );
  const wasContinued = [...nodes].some(
    ([id, { continued }]) =>
      id !== vertex.id &&
      continued?.id === session.id &&
      continued.agent === session.agent &&
      continued.seq > (last?.seq ?? 0),
  );
  return { ...session, branch: { mayReopen: !wasContinued } };
}

/** The choice is stored with the state that it was made in, so that two nodes never both reopen a named session. */
export async function claimSession(context: NodeContext): Promise<EarlierSession | undefined> {
  const { vertex, commit } = context;
  if (getOptions(vertex.node).context === 'fresh') return undefined;
  const name = getResumedNodeId(vertex.node);
  const file = getSessionFile(context);
  const kept = (file && parseJson(readText(file))) as AgentSessionRef | undefined;
  let earlier: EarlierSession | undefined;
  await commit((state) => {
    if (name !== undefined) earlier = getNamedSession(name, context, state);
    else earlier = kept ?? findLastSession(vertex.level, state, vertex);
    return earlier
      ? [{ type: 'session_continued', nodeId: vertex.id, data: { agent: earlier.agent, id: earlier.id } }]
      : [];
  });
  return earlier;
}
