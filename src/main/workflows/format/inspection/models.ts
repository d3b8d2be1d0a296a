import { TarmacError } from '../../../../shared/errors.ts';
import type { AgentDefaults, AgentFields } from '../../../../shared/run/kinds/agent-fields.ts';
import type { ParsedNode } from '../../../../shared/run/kinds/node.ts';
import { getOptions, isAiNode } from '../../../../shared/run/kinds/node.ts';
import type { ModelChoice, WorkflowSettings } from '../loading/settings.ts';

const TIERS = ['small', 'medium', 'large'];

export interface ResolvedModel extends ModelChoice {
  warning?: string;
}

/** Looks up a tier or an `@alias`. Any other name is a model's own. */
export function resolveModel(
  model: string | undefined,
  { tiers, aliases }: Pick<WorkflowSettings, 'tiers' | 'aliases'> = {},
): ResolvedModel {
  if (model?.startsWith('@')) {
    const entry = aliases?.[model];
    if (!entry)
      throw new TarmacError(
        'invalid_workflow',
        `the model alias '${model}' is not among the aliases in .archon/config.yaml`,
      );
    return entry;
  }
  if (model === undefined || !TIERS.includes(model)) return { model };
  return (
    tiers?.[model] ?? { warning: `the tier '${model}' has no entry under tiers, so the agent's default model is used` }
  );
}

/** Only a node that an agent answers has its own. A gate's rework takes the workflow's. */
export const getOwnAgentFields = (node: ParsedNode): AgentFields => (isAiNode(node) ? getOptions(node) : {});

const getEffort = ({ effort, modelReasoningEffort }: AgentDefaults) => effort ?? modelReasoningEffort;

/** The agent, model and effort for a node. */
export function chooseAgent(
  node: ParsedNode,
  workflow: AgentDefaults,
  settings: WorkflowSettings,
  defaultAgent?: string,
): ResolvedModel {
  const own = getOwnAgentFields(node);
  const resolved = resolveModel(own.model ?? workflow.model, settings);
  return {
    ...resolved,
    provider: resolved.provider ?? own.provider ?? workflow.provider ?? settings.assistant ?? defaultAgent,
    effort: getEffort(own) ?? getEffort(workflow) ?? resolved.effort,
  };
}
