// Whether the agents that a workflow names are there, and can do what it asks of them.

import { messageOf } from '../../../../shared/errors.ts';
import type { AgentDefaults } from '../../../../shared/run/kinds/agent-fields.ts';
import type { ParsedNode } from '../../../../shared/run/kinds/node.ts';
import { parseNode } from '../../../../shared/run/kinds/node.ts';
import type { WorkflowDefinition } from '../definition/schema.ts';
import type { WorkflowSettings } from '../loading/settings.ts';
import { describeUnsupportedOption, getAgentOptions, getToolName, type OptionName } from './agent-options.ts';
import { chooseAgent, getOwnAgentFields } from './models.ts';

export interface AgentRoster {
  names: string[];
  defaultAgent?: string;
  /** How to add an agent. */
  advice: string;
}

export interface AgentDirectory {
  roster(): AgentRoster;
  /** The options that an agent takes. It may be started to learn them. Without this method, it takes none. */
  optionsTaken?(agent: string): Promise<readonly OptionName[]>;
}

export interface AgentInspection {
  /** No run can start. */
  refusals: string[];
  warnings: string[];
  /** Set if a node calls an agent and none is chosen. The file is sound, but no run can start. */
  agentless?: string;
  /** Restrictions that cannot be honoured. A run starts only if a person allows that. */
  unenforced: string[];
}

interface AgentCaller {
  /** In the run. */
  id: string;
  node: ParsedNode;
  defaults: AgentDefaults;
}

type AgentFinding = [level: keyof AgentInspection, message: string];

const NO_CONTAINERS = 'container cannot be honoured, since Tarmac has no containers.';
const MAX_NAMED_NODES = 10;

/** `callers` are the nodes that call an agent. */
export async function inspectAgents(
  workflow: WorkflowDefinition,
  callers: readonly AgentCaller[],
  settings: WorkflowSettings,
  agents: AgentDirectory,
): Promise<AgentInspection> {
  const isSandboxed = workflow.sandbox !== undefined && workflow.sandbox.enabled !== false;
  let roster: AgentRoster | undefined;
  const taken = new Map<string, Promise<readonly string[]> | undefined>();

  async function* inspectCaller({ node, defaults }: AgentCaller): AsyncGenerator<AgentFinding> {
    if ((getOwnAgentFields(node).container ?? defaults.container)?.enabled && !workflow.container?.enabled)
      yield ['unenforced', NO_CONTAINERS];
    roster ??= agents.roster();
    const { provider, effort, warning } = chooseAgent(node, defaults, settings, roster.defaultAgent);
    if (warning) yield ['warnings', warning];
    if (provider === undefined) return yield ['agentless', `needs an agent, and none is chosen. ${roster.advice}`];
    if (!roster.names.includes(provider))
      return yield ['refusals', `the provider '${provider}' names no agent. ${roster.advice}`];

    const options = getAgentOptions(node, defaults);
    for (const entry of options.allowed_tools?.filter((tool) => tool.includes('(')) ?? [])
      yield ['warnings', `allowed_tools takes whole tools, so '${entry}' allows all of ${getToolName(entry)}.`];
    if (isSandboxed && (getOwnAgentFields(node).sandbox ?? defaults.sandbox) === undefined)
      yield ['warnings', "the workflow's sandbox does not reach into an included block. Give the block its own."];
    const wanted = [...(effort ? ['effort'] : []), ...Object.keys(options)];
    if (wanted.length === 0) return;
    if (!taken.has(provider)) taken.set(provider, agents.optionsTaken?.(provider));
    const takes = await taken.get(provider);
    for (const option of wanted.filter((option) => !takes?.includes(option)))
      yield [option === 'sandbox' ? 'unenforced' : 'warnings', describeUnsupportedOption(provider, option)];
    for (const entry of takes?.includes('denied_tools') ? [] : (options.denied_tools ?? []))
      if (entry.includes('(')) yield ['warnings', `Tarmac can refuse only whole tools, so '${entry}' has no effect.`];
  }

  // A problem with a default of the workflow is reported once, not for each node.
  const byMessage = new Map<string, { level: AgentFinding[0]; ids: string[] }>();
  for (const caller of callers) {
    const note = ([level, message]: AgentFinding) => {
      const entry = byMessage.get(message) ?? { level, ids: [] };
      entry.ids.push(caller.id);
      byMessage.set(message, entry);
    };
    try {
      for await (const finding of inspectCaller(caller)) note(finding);
    } catch (error) {
      note(['refusals', messageOf(error)]);
    }
  }

  const found: AgentInspection = { refusals: [], warnings: [], unenforced: [] };
  if (workflow.container?.enabled) found.unenforced.push(`${workflow.name}: ${NO_CONTAINERS}`);
  if (isSandboxed && workflow.nodes.some((node) => parseNode(node).kind === 'workflow'))
    found.warnings.push(`${workflow.name}: its sandbox does not reach into a child run. Give that workflow its own.`);
  for (const [message, { level, ids }] of byMessage) {
    const named = ids.slice(0, MAX_NAMED_NODES).map((id) => `node '${id}'`);
    const rest = ids.length > named.length ? ` and ${ids.length - named.length} more` : '';
    const text = `${workflow.name}: ${named.join(', ')}${rest}: ${message}`;
    if (level === 'agentless') found.agentless = text;
    else found[level].push(text);
  }
  return found;
}
