// Opens a node's session, with all that the node asks of its agent.

import { TarmacError } from '../../../../shared/errors.ts';
import { isTrusted } from '../../../platform/config/folder-settings.ts';
import { getRunFolders } from '../../../platform/system/run-folders.ts';
import { NodeError } from '../../engine/ports/errors.ts';
import type { NodeContext } from '../../engine/ports/node-runner.ts';
import { fillTemplate } from '../../engine/scheduling/values.ts';
import { describeUnsupportedOption, getAgentOptions } from '../../format/inspection/agent-options.ts';
import { chooseAgent, getOwnAgentFields } from '../../format/inspection/models.ts';
import { openAgentLog } from './agent-log.ts';
import type { EarlierSession } from './conversation.ts';
import { CostTracker } from './cost-tracker.ts';
import { listMcpServers, warnIfNeverConnected } from './mcp-servers.ts';
import { getPermissionLevel, getUserCheckout, isReadOnlyRun } from './permission.ts';
import { isDeniedByToolLists } from './tool-rules.ts';
import { takeTurn } from './turn.ts';

/** It continues `previous` if that session is the same agent's. */
export async function openNodeSession(context: NodeContext, previous?: EarlierSession) {
  const { vertex, workspace, agents, signal, emit } = context;
  const { record } = context.log;
  const roster = agents.roster();
  const choice = chooseAgent(vertex.node, vertex.defaults, workspace.settings, roster.defaultAgent);
  const agent = choice.provider;
  if (!agent) throw new TarmacError('bad_config', `No agent is chosen. ${roster.advice}`);
  const earlier = previous?.agent === agent ? previous : undefined;
  if (previous?.branch && !earlier)
    throw new NodeError(`The session to continue is one of '${previous.agent}', not of '${agent}'`, 'FATAL');

  const warnings = new Set<string>();
  const warn = (message: string) => void warnings.add(message);
  async function emitWarnings(): Promise<void> {
    for (const message of warnings) await emit({ type: 'node_warning', data: { message } });
    warnings.clear();
  }
  const log = openAgentLog(context.logFile);
  const options = getAgentOptions(vertex.node, vertex.defaults);
  // Claude fails where its sandbox cannot start, unless it is told that a person has accepted that.
  if (options.sandbox && record.allowUnenforced) options.sandbox = { failIfUnavailable: false, ...options.sandbox };
  const systemPrompt =
    fillTemplate(getOwnAgentFields(vertex.node).systemPrompt?.trim() ?? '', context.values()) || undefined;
  const checkout = getUserCheckout(context);
  const askToEdit =
    getPermissionLevel(context) === 'ask' ||
    (getPermissionLevel(context) === 'edit' && isReadOnlyRun(context)) ||
    ['edit', 'execute'].some((kind) => isDeniedByToolLists({ kind }, options));

  const session = await agents.open({
    agent,
    model: choice.model,
    effort: choice.effort,
    systemPrompt,
    options,
    mcpServers: await listMcpServers(context, agent, warn),
    moreFolders: [getRunFolders(workspace.home, record.id).artifacts],
    askToEdit,
    trusted: checkout !== undefined && isTrusted(workspace.home, checkout),
    sessionId: earlier?.id,
    branch: earlier?.branch,
    usual: earlier?.usual,
    cwd: record.cwd,
    env: workspace.env,
    signal,
    onSpawn: workspace.ledger.add,
    warn,
    log: log.write,
  });

  const took = new Set<string>(session.took);
  // The run's start looked at this too, but the agent's entry in the config may have changed since.
  if (options.sandbox && !took.has('sandbox') && !record.allowUnenforced) {
    await session.close();
    throw new NodeError(`The agent '${agent}' cannot be given the sandbox that the node asks for`, 'FATAL');
  }
  if (took.has('sandbox') && options.sandbox?.failIfUnavailable === false)
    warn("If the agent's sandbox cannot start on this machine, the node runs without it.");
  for (const option of Object.keys(options).filter((option) => !took.has(option))) {
    const message = describeUnsupportedOption(agent, option);
    if (!record.warnings?.some((warning) => warning.endsWith(message))) warn(message);
  }

  const continuesCost = earlier?.id === session.id || session.inheritsCost;
  const costs = new CostTracker(context, session.id, continuesCost ? earlier?.costUsd : undefined);
  let hasAnswered = false;
  return {
    ref: (): EarlierSession => ({ agent, id: session.id, usual: session.usual, costUsd: costs.sessionCostUsd }),
    /** The system prompt, for an agent that cannot be given one separately. */
    preface: systemPrompt && !took.has('systemPrompt') ? `${systemPrompt}\n\n` : '',
    async say(prompt: string) {
      await emitWarnings();
      const reply = await takeTurn({ session, costs, log }, prompt, context).finally(emitWarnings);
      hasAnswered = true;
      return reply;
    },
    async close() {
      await session.close();
      if (session.hasMcpServers && hasAnswered && !signal.aborted) await warnIfNeverConnected(context, agent);
    },
  };
}
