import { isObject } from '../../../shared/objects.ts';
import { referencesInCondition } from './condition.ts';
import { parseBash } from './quoting/bash.ts';
import { parseJavaScript } from './quoting/javascript.ts';
import { parsePython } from './quoting/python.ts';
import type { ScriptParts } from './quoting/scanner.ts';
import { type Reference, referencesIn } from './references.ts';
import { bindingsOf, type DagNode, isIncludeNode, isInlineScript, isWorkflowNode, type Repetition } from './schema.ts';

const slotsOf = (parts: ScriptParts) => parts.flatMap((part) => (typeof part === 'string' ? [] : part.reference));

const stringsIn = (value: unknown): string[] =>
  typeof value === 'string'
    ? [value]
    : Object.values(typeof value === 'object' ? (value ?? {}) : {}).flatMap(stringsIn);

/** Those of a loop's `until_bash` and `gate_message`. A group's are read as if from the end of its body. */
export const referencesBetweenIterations = ({ until_bash, gate_message = '' }: Repetition): Reference[] => [
  ...(until_bash ? slotsOf(parseBash(until_bash)) : []),
  ...referencesIn(gate_message),
];

/** For an include or a child run, an object is a plain value rather than `{from, if_skipped}`. */
export const takesPlainObjects = (node: DagNode): boolean => isIncludeNode(node) || isWorkflowNode(node);

export const referencesInBindings = (node: DagNode): Reference[] =>
  Object.values(bindingsOf(node)).flatMap((value) => {
    const text = isObject(value) && !takesPlainObjects(node) ? value.from : value;
    return typeof text === 'string' ? referencesIn(text) : [];
  });

/** Every reference in a node's own YAML, but for what is inside a `loop_group`. Those in a script's comments are none. */
export function referencesOf(node: DagNode): Reference[] {
  const { when, prompt, cancel, bash, script, runtime, loop, approval } = node;
  const prose = [prompt, cancel, loop?.prompt, approval?.message, approval?.on_reject?.prompt, node.systemPrompt];
  if (node.workflow) prose.push(node.fan_out?.items ?? node.input);
  const parseScript = runtime === 'uv' ? parsePython : parseJavaScript;
  return [
    when ? referencesInCondition(when) : [],
    prose.concat(node.tool ? stringsIn(node.args) : []).flatMap((text) => (text ? referencesIn(text) : [])),
    bash ? slotsOf(parseBash(bash)) : [],
    script && isInlineScript(script) ? slotsOf(parseScript(script)) : [],
    loop ? referencesBetweenIterations(loop) : [],
    node.with ? referencesInBindings(node) : [],
  ].flat();
}

/** The names of the nodes whose present outputs are read. */
export const nodesReadIn = (references: readonly Reference[]): string[] => [
  ...new Set(references.flatMap((one) => (one.kind === 'output' && !one.previous ? one.node : []))),
];
