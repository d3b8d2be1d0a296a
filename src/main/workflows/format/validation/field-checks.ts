// Finds the errors and warnings in one node that do not depend on the others.

import { isObject } from '../../../../shared/objects.ts';
import { NODE_KINDS } from '../../../../shared/run/kinds/descriptors.ts';
import type { DagNode, ParsedNode } from '../../../../shared/run/kinds/node.ts';
import {
  getBindings,
  getDeclaredFields,
  getOptions,
  takesField,
  takesPlainObjects,
} from '../../../../shared/run/kinds/node.ts';
import { parseSoleReference, toInputVariable } from '../syntax/references.ts';
import type { YamlPath } from '../syntax/yaml.ts';
import { error, type WorkflowFinding, warning } from './findings.ts';

const CONSTRAINING_KEYWORD = /^(type|properties|required|items|enum|const|\$ref|(all|any|one)Of)$/;

export const NOT_A_REQUIRED_BOOLEAN =
  'must name a property that is declared, required and boolean in the output_format';

export function isRequiredBoolean(node: ParsedNode, field: string): boolean {
  const [property, required] = [getDeclaredFields(node)?.[field], getOptions(node).output_format?.required];
  return isObject(property) && property.type === 'boolean' && Array.isArray(required) && required.includes(field);
}

export function* checkFields(written: DagNode, node: ParsedNode, path: YamlPath): Generator<WorkflowFinding> {
  const keywords = Object.keys(written.output_format ?? {});
  if (keywords.length > 0 && !keywords.some((key) => CONSTRAINING_KEYWORD.test(key)))
    yield warning([...path, 'output_format'], 'lets any answer pass. Write a JSON Schema, with type and properties');
  for (const field of Object.keys(written)) {
    // The key of another kind can only be blank here, which is as good as absent.
    const isKindKey = NODE_KINDS.some((kind) => kind === field);
    if (!isKindKey && !takesField(node.kind, field))
      yield warning([...path, field], `is ignored on this ${node.kind} node`);
  }
  if (node.kind === 'loop' && node.loop.until_field && !isRequiredBoolean(node, node.loop.until_field))
    yield error([...path, 'loop', 'until_field'], NOT_A_REQUIRED_BOOLEAN);
  if (node.kind === 'workflow' && node.fan_out && !parseSoleReference(node.fan_out.items))
    yield error([...path, 'fan_out', 'items'], 'must be one reference, such as $list.output');

  const bindings = getBindings(node);
  yield* checkInputNames(Object.keys(bindings), [...path, 'with']);
  for (const [name, value] of Object.entries(takesPlainObjects(node) ? {} : bindings)) {
    if (!isObject(value)) continue;
    const { from, if_skipped: _, ...others } = value;
    if (typeof from !== 'string' || parseSoleReference(from)?.kind !== 'output' || Object.keys(others).length > 0)
      yield error([...path, 'with', name], 'an object here must be {from: $ID.output, if_skipped: VALUE}');
  }
}

export function* checkInputNames(names: string[], path: YamlPath): Generator<WorkflowFinding> {
  const owners = new Map<string, string>();
  for (const name of names) {
    const variable = toInputVariable(name);
    if (owners.has(variable))
      yield error([...path, name], `shares the variable ${variable} with '${owners.get(variable)}'`);
    owners.set(variable, name);
  }
}
