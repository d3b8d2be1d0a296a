import { TarmacError } from '../../../../shared/errors.ts';
import { NODE_ID, toInputVariable } from '../syntax/references.ts';
import type { WorkflowBase } from './schema.ts';

export type Inputs = Record<string, unknown>;

/** A string is its own text; anything else is compact JSON. */
export const toText = (value: unknown): string => (typeof value === 'string' ? value : JSON.stringify(value));

export function listDeclaredInputs({ inputs = {} }: WorkflowBase) {
  return Object.entries(inputs)
    .map(([name, input]) => ({ name, ...input, required: input?.required ?? false }))
    .filter((input) => !(input.required && input.default !== undefined));
}

/** The values of a run: those given, over the defaults. Refuses what the workflow does not ask for, or lacks. */
export function bindInputs(workflow: WorkflowBase, values: Inputs): Inputs {
  const declared = listDeclaredInputs(workflow);
  const names = new Set(declared.map(({ name }) => name));
  const refuse = (reason: string) => new TarmacError('invalid_input', reason);

  const variables = new Map<string, string>();
  for (const name of Object.keys(values)) {
    if (names.size > 0 && !names.has(name))
      throw refuse(`'${workflow.name}' has no input '${name}'. Its inputs are: ${[...names].join(', ')}.`);
    if (!new RegExp(`^${NODE_ID}$`).test(name)) throw refuse(`'${name}' is not a valid name for an input`);
    const clashing = variables.get(toInputVariable(name));
    if (clashing)
      throw refuse(`The inputs '${clashing}' and '${name}' would share the variable ${toInputVariable(name)}`);
    variables.set(toInputVariable(name), name);
  }
  const missing = declared.filter(({ name, required }) => required && !Object.hasOwn(values, name));
  if (missing.length > 0)
    throw refuse(`'${workflow.name}' needs a value for: ${missing.map(({ name }) => name).join(', ')}`);

  const defaults = declared
    .filter((input) => input.default !== undefined)
    .map((input) => [input.name, input.default ?? '']);
  return { ...Object.fromEntries(defaults), ...values };
}
