import { isObject } from '../../../../shared/objects.ts';
import type { Template } from '../../../../shared/run/kinds/descriptor.ts';
import { listRepetitionTemplates } from '../../../../shared/run/kinds/descriptors.ts';
import type { ParsedNode } from '../../../../shared/run/kinds/node.ts';
import { getBindings, getDescriptor, getOptions, takesPlainObjects } from '../../../../shared/run/kinds/node.ts';
import type { Repetition } from '../../../../shared/run/kinds/value-schemas.ts';
import { parseBash } from '../quoting/bash.ts';
import { parseJavaScript } from '../quoting/javascript.ts';
import { parsePython } from '../quoting/python.ts';
import { findConditionReferences } from '../syntax/condition.ts';
import { findReferences, type Reference } from '../syntax/references.ts';

const SCRIPT_PARSERS = { bash: parseBash, javascript: parseJavaScript, python: parsePython };

function findReferencesInTemplate({ text, syntax }: Template): Reference[] {
  if (!text) return [];
  if (syntax === 'prose') return findReferences(text);
  return SCRIPT_PARSERS[syntax](text).flatMap((part) => (typeof part === 'string' ? [] : part.reference));
}

/** The references in a loop's `until_bash` and `gate_message`. A group's are read as if from the end of its body. */
export const findRepetitionReferences = (repetition: Repetition): Reference[] =>
  listRepetitionTemplates(repetition).flatMap(findReferencesInTemplate);

export const findBindingReferences = (node: ParsedNode): Reference[] =>
  Object.values(getBindings(node)).flatMap((value) => {
    const text = isObject(value) && !takesPlainObjects(node) ? value.from : value;
    return typeof text === 'string' ? findReferences(text) : [];
  });

/** Every reference in a node's own YAML, apart from the body of a `loop_group` and the comments of a script. */
export function findNodeReferences(node: ParsedNode): Reference[] {
  return [
    ...(node.when ? findConditionReferences(node.when) : []),
    ...getDescriptor(node.kind).templates(node).flatMap(findReferencesInTemplate),
    ...findReferences(getOptions(node).systemPrompt ?? ''),
    ...findBindingReferences(node),
  ];
}

/** The names of the nodes whose present outputs are read. */
export const listReadNodeIds = (references: readonly Reference[]): string[] => [
  ...new Set(
    references.flatMap((reference) => (reference.kind === 'output' && !reference.previous ? reference.node : [])),
  ),
];
