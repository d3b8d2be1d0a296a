import { comparisonsOf, parseCondition } from './condition.ts';
import { parseBash } from './quoting/bash.ts';
import { parseJavaScript } from './quoting/javascript.ts';
import { parsePython } from './quoting/python.ts';
import type { ScriptParts } from './quoting/scanner.ts';
import { type Reference, referencesIn } from './references.ts';
import { type DagNode, isInlineScript } from './schema.ts';

const slotsOf = (parts: ScriptParts) => parts.flatMap((part) => (typeof part === 'string' ? [] : part.reference));

/** Every reference in a node's own YAML. Those in a script's comments are none. */
function referencesOf({ when, prompt, cancel, bash, script, runtime, loop, approval }: DagNode): Reference[] {
  const prose = [prompt, cancel, loop?.prompt, loop?.gate_message, approval?.message, approval?.on_reject?.prompt];
  const parseScript = runtime === 'uv' ? parsePython : parseJavaScript;
  return [
    when ? comparisonsOf(parseCondition(when)).map(({ left }) => left) : [],
    prose.flatMap((text) => (text ? referencesIn(text) : [])),
    [bash, loop?.until_bash].flatMap((text) => (text ? slotsOf(parseBash(text)) : [])),
    script && isInlineScript(script) ? slotsOf(parseScript(script)) : [],
  ].flat();
}

const distinctNodes = (references: Reference[]) => [
  ...new Set(references.flatMap((one) => (one.kind === 'output' ? one.node : []))),
];

/** The ids whose outputs a node's YAML reads. */
export const nodesReadBy = (node: DagNode): string[] => distinctNodes(referencesOf(node));

/** The ids whose outputs a command file reads. */
export const nodesReadIn = (text: string): string[] => distinctNodes(referencesIn(text));
