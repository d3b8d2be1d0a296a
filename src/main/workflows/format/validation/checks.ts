// Finds the errors and warnings in a workflow that fits the schema. It needs nothing but the definition.

import { messageOf } from '../../../../shared/errors.ts';
import type { DagNode, ParsedNode } from '../../../../shared/run/kinds/node.ts';
import {
  getOptions,
  getResumedNodeId,
  isAiNode,
  parseNode,
  takesPlainObjects,
} from '../../../../shared/run/kinds/node.ts';
import {
  findBindingReferences,
  findNodeReferences,
  findRepetitionReferences,
  listReadNodeIds,
} from '../definition/node-references.ts';
import type { WorkflowDefinition } from '../definition/schema.ts';
import { createAncestorCheck } from '../graph/layers.ts';
import { listComparisons, parseCondition } from '../syntax/condition.ts';
import { findReferences, type Reference } from '../syntax/references.ts';
import type { YamlPath } from '../syntax/yaml.ts';
import { checkFields, checkInputNames, isRequiredBoolean, NOT_A_REQUIRED_BOOLEAN } from './field-checks.ts';
import { error, type WorkflowFinding, warning } from './findings.ts';

/** Finds another node by id, as one node sees it: first among its siblings, then in the groups around it. */
type NodeLookup = (id: string) => { node: ParsedNode; upstream: boolean; inBody: boolean } | undefined;

const normalizeId = (id: string) =>
  id
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '');

export const describeUndeclaredRead = (id: string): string =>
  `reads $${id}.output without depending on '${id}'. It waits for that node if it lies in a lower layer, and otherwise reads nothing. Add it to depends_on.`;

export function* checkWorkflow({
  nodes,
  inputs = {},
  returns,
  outcome_field,
}: WorkflowDefinition): Generator<WorkflowFinding> {
  yield* checkNodes(nodes, ['nodes']);

  yield* checkInputNames(Object.keys(inputs), ['inputs']);
  for (const [name, input] of Object.entries(inputs)) {
    if (input?.required && input.default !== undefined)
      yield warning(['inputs', name], 'is dropped: it is required and has a default too');
  }

  const returned = nodes.map(parseNode).find(({ id }) => id === returns);
  if (returns && !returned) yield error(['returns'], `there is no node '${returns}' at the top level`);
  // What an include returns is known only once it is linked.
  if (outcome_field && !(returned && (returned.kind === 'include' || isRequiredBoolean(returned, outcome_field))))
    yield error(['outcome_field'], `${NOT_A_REQUIRED_BOOLEAN} of the node that returns names`);
}

/** `outer` is the lookup of the group whose body these nodes are. Returns the lookup from the end of the body. */
function* checkNodes(
  written: DagNode[],
  listPath: YamlPath,
  outer?: NodeLookup,
): Generator<WorkflowFinding, NodeLookup> {
  const nodes = written.map(parseNode);
  const byId = new Map<string, ParsedNode>();
  const byLowerCase = new Map<string, string>();
  for (const [index, node] of nodes.entries()) {
    if (byId.has(node.id)) yield error([...listPath, index, 'id'], 'is used by an earlier node too');
    if (outer?.(node.id)) yield error([...listPath, index, 'id'], 'is used by a node outside the group too');
    const sameLetters = byLowerCase.get(node.id.toLowerCase()) ?? node.id;
    if (sameLetters !== node.id)
      yield warning(
        [...listPath, index, 'id'],
        `differs from '${sameLetters}' only in letter case, so on macOS and Windows the two share their log and output files`,
      );
    byId.set(node.id, node);
    byLowerCase.set(node.id.toLowerCase(), node.id);
  }

  let lookalikes: Map<string, string> | undefined;
  const describeMissingNode = (id: string) => {
    lookalikes ??= new Map(nodes.map((node) => [normalizeId(node.id), node.id]));
    return `there is no node '${id}'${lookalikes.has(normalizeId(id)) ? `, only '${lookalikes.get(normalizeId(id))}'` : ''}`;
  };

  let dependsOn: ReturnType<typeof createAncestorCheck> = () => true;
  try {
    dependsOn = createAncestorCheck(nodes);
  } catch (cycle) {
    yield error(listPath, messageOf(cycle));
  }
  const createLookup =
    (reader?: ParsedNode): NodeLookup =>
    (id) => {
      const node = byId.get(id);
      return node ? { node, upstream: !reader || dependsOn(reader.id, id), inBody: Boolean(outer) } : outer?.(id);
    };

  for (const [index, node] of nodes.entries()) {
    const path = [...listPath, index];
    const lookup = createLookup(node);
    for (const id of node.depends_on ?? []) {
      if (!byId.has(id))
        yield error(
          [...path, 'depends_on'],
          outer?.(id) ? `'${id}' is outside the group. Let the group depend on it` : describeMissingNode(id),
        );
    }
    if (outer && node.kind === 'workflow')
      yield error([...path, 'workflow'], 'a child run cannot be inside a loop_group');
    yield* checkFields(written[index] as DagNode, node, path);
    yield* checkSession(node, lookup, Boolean(outer), [...path, 'context']);
    if (node.when !== undefined) yield* checkCondition(node.when, lookup, [...path, 'when']);
    try {
      yield* checkReads(findNodeReferences(node), listRequiredUpstream(node), lookup, path, describeMissingNode);
      if (node.kind !== 'loop_group') continue;
      const fromEnd = yield* checkNodes(node.loop_group.nodes, [...path, 'loop_group', 'nodes'], lookup);
      yield* checkReads(
        findRepetitionReferences(node.loop_group),
        [],
        fromEnd,
        [...path, 'loop_group'],
        describeMissingNode,
      );
    } catch (tooDeep) {
      yield error(path, messageOf(tooDeep));
    }
  }
  return createLookup();
}

/** The nodes whose values are bound before this one starts, so that waiting for a lower layer is not enough. */
function listRequiredUpstream(node: ParsedNode): string[] {
  if (node.kind === 'workflow' && node.fan_out) return listReadNodeIds(findReferences(node.fan_out.items));
  return takesPlainObjects(node) ? [] : listReadNodeIds(findBindingReferences(node));
}

function* checkReads(
  references: Reference[],
  strict: string[],
  lookup: NodeLookup,
  path: YamlPath,
  describeMissingNode: (id: string) => string,
): Generator<WorkflowFinding> {
  for (const id of listReadNodeIds(references)) {
    const source = lookup(id);
    if (!source) yield error(path, `reads $${id}.output, but ${describeMissingNode(id)}`);
    else if (!source.upstream)
      yield strict.includes(id)
        ? error(path, `takes a value from '${id}', which is not upstream. Add it to depends_on.`)
        : warning(path, describeUndeclaredRead(id));
  }
  for (const reference of references) {
    if (reference.kind !== 'output' || !reference.previous) continue;
    const source = lookup(reference.node);
    if (!source) yield error(path, `reads ${reference.raw}, but ${describeMissingNode(reference.node)}`);
    else if (!source.inBody)
      yield warning(path, `${reference.raw} is empty unless '${reference.node}' runs in a loop_group`);
  }
}

function* checkSession(
  node: ParsedNode,
  lookup: NodeLookup,
  inBody: boolean,
  path: YamlPath,
): Generator<WorkflowFinding> {
  const id = getResumedNodeId(node);
  if (id === undefined) return;
  const source = lookup(id);
  if (inBody) yield error(path, 'resume cannot be used inside a loop_group');
  else if (!source?.upstream || !isAiNode(source.node))
    yield error(path, `resume must name an upstream prompt, command or loop, and '${id}' is none`);
}

function* checkCondition(when: string, lookup: NodeLookup, path: YamlPath): Generator<WorkflowFinding> {
  const condition = parseCondition(when);
  for (const text of condition.flat()) {
    if (typeof text === 'string')
      yield warning(path, `"${text}" is not a comparison such as $id.output == 'text'. Reaching it skips the node.`);
  }
  for (const { left } of listComparisons(condition)) {
    const source = left.kind === 'output' && !left.field ? lookup(left.node)?.node : undefined;
    if (source && isAiNode(source) && !getOptions(source).output_format) {
      yield warning(
        path,
        `compares the whole answer of '${source.id}', which an agent may word in any way. Give that node an output_format.`,
      );
    }
  }
}
