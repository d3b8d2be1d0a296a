import { TarmacError } from '../../../shared/errors.ts';
import { MB } from '../../../shared/limits.ts';
import { isObject } from '../../../shared/objects.ts';
import type { Standing } from '../../../shared/run/state.ts';
import type { NodeState } from '../../../shared/run/view.ts';
import { type Inputs, textOf } from '../format/inputs.ts';
import { firstFencedBlock, parseJson } from '../format/json.ts';
import { parseTemplate, type Reference, type Variables } from '../format/references.ts';
import { isAiNode } from '../format/schema.ts';
import { MAX_OUTPUT_BYTES } from '../limits.ts';
import type { Graph, Vertex } from './graph.ts';

export interface NodeOutput {
  state: NodeState;
  output: string;
  /** The `properties` of the node's `output_format`, if it lists any. */
  declaredFields?: string[];
}

export interface ValueSources {
  outputOf(id: string): NodeOutput | undefined;
  inputs?: Inputs;
  variables?: Variables;
}

/** Gives a reference's text, or throws an error that names it. */
export type ReadValue = (reference: Reference) => string;

export function valueReader({ outputOf, inputs = {}, variables = {} }: ValueSources): ReadValue {
  const objects = new Map<string, unknown>();

  return (reference) => {
    const unreadable = (why: string) => new TarmacError('invalid_input', `${reference.raw} cannot be read: ${why}`);
    if (reference.kind === 'variable') {
      if (reference.name !== 'BASE_BRANCH' || variables.BASE_BRANCH) return variables[reference.name] ?? '';
      throw unreadable('no base branch is known. Pass --base, or set worktree.baseBranch in .archon/config.yaml');
    }
    if (reference.kind === 'input') {
      if (Object.hasOwn(inputs, reference.name)) return textOf(inputs[reference.name]);
      throw unreadable(`the run has no value for it. Pass --input ${reference.name}=VALUE`);
    }

    const { node, field } = reference;
    const { state, output = '', declaredFields } = outputOf(node) ?? {};
    if (state === 'failed') throw unreadable(`'${node}' failed`);
    if (field === undefined) return state === 'completed' ? output : '';
    if (state !== 'completed') throw unreadable(`'${node}' ${state === 'skipped' ? 'was skipped' : 'has not run'}`);

    if (!objects.has(node)) objects.set(node, parseJson(output) ?? parseJson(firstFencedBlock(output)));
    const object = objects.get(node);
    const value = isObject(object) && Object.hasOwn(object, field) ? object[field] : undefined;
    if (declaredFields?.includes(field)) return textOf(value ?? '');
    if (declaredFields)
      throw unreadable(`the output_format of '${node}' has no '${field}', only ${declaredFields.join(', ')}`);
    if (value !== undefined) return textOf(value);
    throw unreadable(`the output of '${node}' ${isObject(object) ? `has no key '${field}'` : 'is not a JSON object'}`);
  };
}

/** The outputs that a node sees: those of lower layers, so that what it reads never depends on timing. */
export function outputsSeenBy(reader: Vertex, { vertices }: Graph, { nodes }: Standing): ValueSources['outputOf'] {
  return (id) => {
    const [source, progress] = [vertices.get(id), nodes.get(id)];
    if (!source || !progress || source.layer >= reader.layer) return undefined;
    const properties = isAiNode(source.node) ? source.node.output_format?.properties : undefined;
    return {
      state: progress.state,
      output: progress.output,
      declaredFields: isObject(properties) ? Object.keys(properties) : undefined,
    };
  };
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

export const fill = (template: string, read: ReadValue): string => fillParts(parseTemplate(template), read);
