// The fields of a node that only some agents can take.
import type { AgentDefaults, AgentFields } from '../../../../shared/run/kinds/agent-fields.ts';
import type { ParsedNode } from '../../../../shared/run/kinds/node.ts';
import { getOwnAgentFields } from './models.ts';

const INHERITED_OPTIONS = ['thinking', 'fallbackModel', 'betas', 'webSearchMode', 'sandbox'] as const;
const OWN_OPTIONS = [
  'allowed_tools',
  'denied_tools',
  'maxBudgetUsd',
  'settingSources',
  'skills',
  'agents',
  'hooks',
  'pi',
] as const;

export type AgentOptions = Pick<AgentFields, (typeof INHERITED_OPTIONS | typeof OWN_OPTIONS)[number]>;
export type OptionName = keyof AgentOptions | 'effort';

/** Only those that ask for something: an empty deny list and a disabled sandbox do not. */
export function getAgentOptions(node: ParsedNode, defaults: AgentDefaults): AgentOptions {
  const own = getOwnAgentFields(node);
  const options: AgentOptions = Object.fromEntries(
    [
      ...INHERITED_OPTIONS.map((key) => [key, own[key] ?? defaults[key]]),
      ...OWN_OPTIONS.map((key) => [key, own[key]]),
    ].filter(([, value]) => value !== undefined),
  );
  if (options.denied_tools?.length === 0) delete options.denied_tools;
  if (options.sandbox?.enabled === false) delete options.sandbox;
  return options;
}

/** `Bash` of `Bash(git *)`. */
export const getToolName = (entry: string): string => entry.replace(/\(.*/s, '').trim();

const FALLBACK_NOTES: Partial<Record<OptionName, string>> = {
  allowed_tools: 'Tarmac refuses other tools when the agent asks for them, but an agent does not ask about everything',
  denied_tools: 'Tarmac refuses these tools when the agent asks for them, but an agent does not ask about everything',
  maxBudgetUsd: 'Tarmac stops the node if the agent reports a higher cost, but not every agent reports one',
};

export const describeUnsupportedOption = (agent: string, option: string): string =>
  `${option} cannot be passed on to the agent '${agent}'. ${FALLBACK_NOTES[option as OptionName] ?? 'It has no effect'}.`;
