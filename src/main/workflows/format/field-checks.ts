// What is wrong or doubtful in one node, whatever its neighbours are.
import { isObject } from '../../../shared/objects.ts';
import type { NodeKind } from '../../../shared/run/view.ts';
import { agentDefaultsSchema, agentFieldsSchema } from './agent-fields.ts';
import { error, type Finding, warning } from './findings.ts';
import { takesPlainObjects } from './node-references.ts';
import { inputVariable, soleReference } from './references.ts';
import { bindingsOf, type DagNode, declaredFields, kindOf } from './schema.ts';
import type { YamlPath } from './yaml.ts';

const TURNS: NodeKind[] = ['prompt', 'command'];
const usedBy = (schema: { shape: object }, kinds: NodeKind[]) =>
  Object.keys(schema.shape).map((field) => [field, kinds] as const);

const KINDS_THAT_USE = new Map<string, NodeKind[]>([
  ...usedBy(agentFieldsSchema, [...TURNS, 'loop']),
  ...usedBy(agentDefaultsSchema, [...TURNS, 'loop', 'loop_group']),
  ['output_format', [...TURNS, 'loop', 'workflow']],
  ['idle_timeout', [...TURNS, 'loop', 'approval']],
  ['context', TURNS],
  ['persist_session', TURNS],
  ['timeout', ['bash', 'script', 'loop', 'loop_group']],
  ['runtime', ['script']],
  ['deps', ['script']],
  ['with', ['command', 'script', 'include', 'workflow']],
  ['input', ['workflow']],
  ['args', ['tool']],
]);
const NOT_ON_AN_INCLUDE = ['retry', 'always_run', 'output_type'];
const CONSTRAINING = /^(type|properties|required|items|enum|const|\$ref|(all|any|one)Of)$/;

export const NOT_A_VERDICT = 'must name a property that is declared, required and boolean in the output_format';

export function isVerdict(node: DagNode, field: string): boolean {
  const [property, required] = [declaredFields(node)?.[field], node.output_format?.required];
  return isObject(property) && property.type === 'boolean' && Array.isArray(required) && required.includes(field);
}

export function* checkFields(node: DagNode, path: YamlPath): Generator<Finding> {
  const kind = kindOf(node);
  const keywords = Object.keys(node.output_format ?? {});
  if (keywords.length > 0 && !keywords.some((key) => CONSTRAINING.test(key)))
    yield warning([...path, 'output_format'], 'lets any answer pass. Write a JSON Schema, with type and properties');
  for (const field of Object.keys(node)) {
    if (
      KINDS_THAT_USE.get(field)?.includes(kind) === false ||
      (kind === 'include' && NOT_ON_AN_INCLUDE.includes(field))
    )
      yield warning([...path, field], `is ignored on this ${kind} node`);
  }
  if (node.loop?.until_field && !isVerdict(node, node.loop.until_field))
    yield error([...path, 'loop', 'until_field'], NOT_A_VERDICT);
  if (node.fan_out && !soleReference(node.fan_out.items))
    yield error([...path, 'fan_out', 'items'], 'must be one reference, such as $list.output');
  if (!node.with) return;

  const bindings = bindingsOf(node);
  yield* checkInputNames(Object.keys(bindings), [...path, 'with']);
  for (const [name, value] of Object.entries(takesPlainObjects(node) ? {} : bindings)) {
    if (!isObject(value)) continue;
    const { from, if_skipped: _, ...others } = value;
    if (typeof from !== 'string' || soleReference(from)?.kind !== 'output' || Object.keys(others).length > 0)
      yield error([...path, 'with', name], 'an object here must be {from: $ID.output, if_skipped: VALUE}');
  }
}

export function* checkInputNames(names: string[], path: YamlPath): Generator<Finding> {
  const owners = new Map<string, string>();
  for (const name of names) {
    const variable = inputVariable(name);
    if (owners.has(variable))
      yield error([...path, name], `shares the variable ${variable} with '${owners.get(variable)}'`);
    owners.set(variable, name);
  }
}
