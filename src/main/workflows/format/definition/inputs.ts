import { TarmacError } from '../../../../shared/errors.ts';
import { inputVariable, NODE_ID } from '../syntax/references.ts';
import type { WorkflowBase } from './schema.ts';

export type Inputs = Record<string, unknown>;

/** A string is its own text; anything else is compact JSON. */
export const textOf = (value: unknown): string => (typeof value === 'string' ? value : JSON.stringify(value));

export function declaredInputs({ inputs = {} }: WorkflowBase) {
  return Object.entries(inputs)
    .map(([name, input]) => ({ name, ...input, required: input?.required ?? false }))
    .filter((input) => !(input.required && input.default !== undefined));
}

/** The values of a run: those given, over the defaults. Refuses what the workflow does not ask for, or lacks. */
export function bindInputs(workflow: WorkflowBase, given: Inputs): Inputs {
  const declared = declaredInputs(workflow);
  const names = new Set(declared.map(({ name }) => name));
  const refuse = (why: string) => new TarmacError('invalid_input', why);

  const variables = new Map<string, string>();
  for (const name of Object.keys(given)) {
    if (names.size > 0 && !names.has(name))
      throw refuse(`'${workflow.name}' has no input '${name}'. Its inputs are: ${[...names].join(', ')}.`);
    if (!new RegExp(`^${NODE_ID}$`).test(name)) throw refuse(`'${name}' is not a valid name for an input`);
    const twin = variables.get(inputVariable(name));
    if (twin) throw refuse(`The inputs '${twin}' and '${name}' would share the variable ${inputVariable(name)}`);
    variables.set(inputVariable(name), name);
  }
  const missing = declared.filter(({ name, required }) => required && !Object.hasOwn(given, name));
  if (missing.length > 0)
    throw refuse(`'${workflow.name}' needs a value for: ${missing.map(({ name }) => name).join(', ')}`);

  const defaults = declared
    .filter((input) => input.default !== undefined)
    .map((input) => [input.name, input.default ?? '']);
  return { ...Object.fromEntries(defaults), ...given };
}
