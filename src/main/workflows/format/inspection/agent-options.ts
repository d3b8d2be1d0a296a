// The fields of a node that only some agents can take.
import type { AgentDefaults, AgentFields } from '../../../../shared/run/kinds/agent-fields.ts';
import type { ParsedNode } from '../../../../shared/run/kinds/node.ts';
import { ownFields } from './models.ts';

const INHERITED = ['thinking', 'fallbackModel', 'betas', 'webSearchMode', 'sandbox'] as const;
const OWN = [
  'allowed_tools',
  'denied_tools',
  'maxBudgetUsd',
  'settingSources',
  'skills',
  'agents',
  'hooks',
  'pi',
] as const;

export type AgentOptions = Pick<AgentFields, (typeof INHERITED | typeof OWN)[number]>;
export type OptionName = keyof AgentOptions | 'effort';

/** Only those that ask for something: an empty deny list and a disabled sandbox do not. */
export function optionsOf(node: ParsedNode, defaults: AgentDefaults): AgentOptions {
  const own = ownFields(node);
  const options: AgentOptions = Object.fromEntries(
    [...INHERITED.map((key) => [key, own[key] ?? defaults[key]]), ...OWN.map((key) => [key, own[key]])].filter(
      ([, value]) => value !== undefined,
    ),
  );
  if (options.denied_tools?.length === 0) delete options.denied_tools;
  if (options.sandbox?.enabled === false) delete options.sandbox;
  return options;
}

/** `Bash` of `Bash(git *)`. */
export const toolNamed = (entry: string): string => entry.replace(/\(.*/s, '').trim();

const INSTEAD: Partial<Record<OptionName, string>> = {
  allowed_tools: 'Tarmac refuses other tools when the agent asks for them, but an agent does not ask about everything',
  denied_tools: 'Tarmac refuses these tools when the agent asks for them, but an agent does not ask about everything',
  maxBudgetUsd: 'Tarmac stops the node if the agent reports a higher cost, but not every agent reports one',
};

export const notPassedOn = (agent: string, option: string): string =>
  `${option} cannot be passed on to the agent '${agent}'. ${INSTEAD[option as OptionName] ?? 'It has no effect'}.`;
