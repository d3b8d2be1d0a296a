import { TarmacError } from '../../../../shared/errors.ts';
import { MB } from '../../../../shared/limits.ts';
import { isObject } from '../../../../shared/objects.ts';
import { MAX_OUTPUT_BYTES } from '../../../../shared/run/limits.ts';
import type { NodeState } from '../../../../shared/run/view.ts';
import { type Inputs, toText } from '../../format/definition/inputs.ts';
import { extractJson } from '../../format/syntax/json.ts';
import { parseTemplate, type Reference, type Variables } from '../../format/syntax/references.ts';

export interface NodeOutput {
  state: NodeState;
  output: string;
  /** The `properties` of the node's `output_format`, if it lists any. */
  declaredFields?: string[];
}

export interface ValueSources {
  /** With `previous`, as it ended in its group's iteration before. */
  getOutput(id: string, previous?: boolean): NodeOutput | undefined;
  /** A function where they cost something to work out, or may fail. */
  inputs?: Inputs | (() => Inputs);
  variables?: Variables;
}

/** Returns a reference's text, or throws an error that names it. */
export type ReadValue = (reference: Reference) => string;

/** The same, but a field or an input keeps its JSON type. */
export function createTypedReader({
  getOutput,
  inputs = {},
  variables = {},
}: ValueSources): (reference: Reference) => unknown {
  const objects = new Map<string, unknown>();

  return (reference) => {
    const unreadable = (reason: string) =>
      new TarmacError('invalid_input', `${reference.raw} cannot be read: ${reason}`);
    if (reference.kind === 'variable') {
      if (reference.name !== 'BASE_BRANCH' || variables.BASE_BRANCH) return variables[reference.name] ?? '';
      throw unreadable('no base branch is known. Pass --base, or set worktree.baseBranch in .archon/config.yaml');
    }
    if (reference.kind === 'input') {
      const values = typeof inputs === 'function' ? inputs() : inputs;
      if (Object.hasOwn(values, reference.name)) return values[reference.name];
      throw unreadable(`the run has no value for it. Pass --input ${reference.name}=VALUE`);
    }

    const { node, field, previous } = reference;
    const { state, output = '', declaredFields } = getOutput(node, previous) ?? {};
    if (state === 'failed') throw unreadable(`'${node}' failed`);
    if (field === undefined || (previous && state !== 'completed')) return state === 'completed' ? output : '';
    if (state !== 'completed') throw unreadable(`'${node}' ${state === 'skipped' ? 'was skipped' : 'has not run'}`);

    if (!objects.has(output)) objects.set(output, extractJson(output));
    const object = objects.get(output);
    const value = isObject(object) && Object.hasOwn(object, field) ? object[field] : undefined;
    if (declaredFields?.includes(field)) return value ?? '';
    if (declaredFields)
      throw unreadable(`the output_format of '${node}' has no '${field}', only ${declaredFields.join(', ')}`);
    if (value !== undefined) return value;
    throw unreadable(`the output of '${node}' ${isObject(object) ? `has no key '${field}'` : 'is not a JSON object'}`);
  };
}

export function createValueReader(sources: ValueSources): ReadValue {
  const read = createTypedReader(sources);
  return (reference) => toText(read(reference));
}

/** Joins literal text and values in one pass, so that nothing inside a value is replaced in turn. */
export function fillParts(parts: readonly (string | Reference)[], read: ReadValue): string {
  const texts = parts.map((part) => (typeof part === 'string' ? part : read(part)));
  if (texts.reduce((sum, text) => sum + text.length, 0) > MAX_OUTPUT_BYTES) {
    throw new TarmacError(
      'too_large',
      `with its values filled in, the text is over the limit of ${MAX_OUTPUT_BYTES / MB} MB`,
    );
  }
  return texts.join('');
}

export const fillTemplate = (template: string, read: ReadValue): string => fillParts(parseTemplate(template), read);
