// What is wrong or doubtful in a workflow that has the right shape. Needs nothing but the definition.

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
  nodesReadIn,
  referencesBetweenIterations,
  referencesInBindings,
  referencesOf,
} from '../definition/node-references.ts';
import type { WorkflowDefinition } from '../definition/schema.ts';
import { ancestry } from '../graph/layers.ts';
import { comparisonsOf, parseCondition } from '../syntax/condition.ts';
import { type Reference, referencesIn } from '../syntax/references.ts';
import type { YamlPath } from '../syntax/yaml.ts';
import { checkFields, checkInputNames, isVerdict, NOT_A_VERDICT } from './field-checks.ts';
import { error, type Finding, warning } from './findings.ts';

/** What a node can see of the others: its neighbours, then those of the groups around it. */
type Sight = (id: string) => { node: ParsedNode; upstream: boolean; inBody: boolean } | undefined;

const loosely = (id: string) =>
  id
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '');

export const strayWarning = (id: string): string =>
  `reads $${id}.output without depending on '${id}'. It waits for that node if it lies in a lower layer, and otherwise reads nothing. Add it to depends_on.`;

export function* checkWorkflow({ nodes, inputs = {}, returns, outcome_field }: WorkflowDefinition): Generator<Finding> {
  yield* checkNodes(nodes, ['nodes']);

  yield* checkInputNames(Object.keys(inputs), ['inputs']);
  for (const [name, input] of Object.entries(inputs)) {
    if (input?.required && input.default !== undefined)
      yield warning(['inputs', name], 'is dropped: it is required and has a default too');
  }

  const returned = nodes.map(parseNode).find(({ id }) => id === returns);
  if (returns && !returned) yield error(['returns'], `there is no node '${returns}' at the top level`);
  // What an include returns is known only once it is linked.
  if (outcome_field && !(returned && (returned.kind === 'include' || isVerdict(returned, outcome_field))))
    yield error(['outcome_field'], `${NOT_A_VERDICT} of the node that returns names`);
}

/** `outer` is the sight of the group whose body these nodes are. Gives the sight from the end of the body. */
function* checkNodes(written: DagNode[], listPath: YamlPath, outer?: Sight): Generator<Finding, Sight> {
  const nodes = written.map(parseNode);
  const byId = new Map<string, ParsedNode>();
  const byLowerCase = new Map<string, string>();
  for (const [index, node] of nodes.entries()) {
    if (byId.has(node.id)) yield error([...listPath, index, 'id'], 'is used by an earlier node too');
    if (outer?.(node.id)) yield error([...listPath, index, 'id'], 'is used by a node outside the group too');
    const twin = byLowerCase.get(node.id.toLowerCase()) ?? node.id;
    if (twin !== node.id)
      yield warning(
        [...listPath, index, 'id'],
        `differs from '${twin}' only in letter case, so on macOS and Windows the two share their log and output files`,
      );
    byId.set(node.id, node);
    byLowerCase.set(node.id.toLowerCase(), node.id);
  }

  let lookalikes: Map<string, string> | undefined;
  const noNode = (id: string) => {
    lookalikes ??= new Map(nodes.map((node) => [loosely(node.id), node.id]));
    return `there is no node '${id}'${lookalikes.has(loosely(id)) ? `, only '${lookalikes.get(loosely(id))}'` : ''}`;
  };

  let dependsOn: ReturnType<typeof ancestry> = () => true;
  try {
    dependsOn = ancestry(nodes);
  } catch (cycle) {
    yield error(listPath, messageOf(cycle));
  }
  const sightOf =
    (reader?: ParsedNode): Sight =>
    (id) => {
      const node = byId.get(id);
      return node ? { node, upstream: !reader || dependsOn(reader.id, id), inBody: Boolean(outer) } : outer?.(id);
    };

  for (const [index, node] of nodes.entries()) {
    const path = [...listPath, index];
    const sight = sightOf(node);
    for (const id of node.depends_on ?? []) {
      if (!byId.has(id))
        yield error(
          [...path, 'depends_on'],
          outer?.(id) ? `'${id}' is outside the group. Let the group depend on it` : noNode(id),
        );
    }
    if (outer && node.kind === 'workflow')
      yield error([...path, 'workflow'], 'a child run cannot be inside a loop_group');
    yield* checkFields(written[index] as DagNode, node, path);
    yield* checkSession(node, sight, Boolean(outer), [...path, 'context']);
    if (node.when !== undefined) yield* checkCondition(node.when, sight, [...path, 'when']);
    try {
      yield* checkReads(referencesOf(node), mustBeUpstream(node), sight, path, noNode);
      if (node.kind !== 'loop_group') continue;
      const fromEnd = yield* checkNodes(node.loop_group.nodes, [...path, 'loop_group', 'nodes'], sight);
      yield* checkReads(referencesBetweenIterations(node.loop_group), [], fromEnd, [...path, 'loop_group'], noNode);
    } catch (tooDeep) {
      yield error(path, messageOf(tooDeep));
    }
  }
  return sightOf();
}

/** The nodes whose values are bound before this one starts, so that waiting for a lower layer is not enough. */
function mustBeUpstream(node: ParsedNode): string[] {
  if (node.kind === 'workflow' && node.fan_out) return nodesReadIn(referencesIn(node.fan_out.items));
  return takesPlainObjects(node) ? [] : nodesReadIn(referencesInBindings(node));
}

function* checkReads(
  references: Reference[],
  strict: string[],
  sight: Sight,
  path: YamlPath,
  noNode: (id: string) => string,
): Generator<Finding> {
  for (const id of nodesReadIn(references)) {
    const source = sight(id);
    if (!source) yield error(path, `reads $${id}.output, but ${noNode(id)}`);
    else if (!source.upstream)
      yield strict.includes(id)
        ? error(path, `takes a value from '${id}', which is not upstream. Add it to depends_on.`)
        : warning(path, strayWarning(id));
  }
  for (const reference of references) {
    if (reference.kind !== 'output' || !reference.previous) continue;
    const source = sight(reference.node);
    if (!source) yield error(path, `reads ${reference.raw}, but ${noNode(reference.node)}`);
    else if (!source.inBody)
      yield warning(path, `${reference.raw} is empty unless '${reference.node}' runs in a loop_group`);
  }
}

function* checkSession(node: ParsedNode, sight: Sight, inBody: boolean, path: YamlPath): Generator<Finding> {
  const id = getResumedNodeId(node);
  if (id === undefined) return;
  const source = sight(id);
  if (inBody) yield error(path, 'resume cannot be used inside a loop_group');
  else if (!source?.upstream || !isAiNode(source.node))
    yield error(path, `resume must name an upstream prompt, command or loop, and '${id}' is none`);
}

function* checkCondition(when: string, sight: Sight, path: YamlPath): Generator<Finding> {
  const condition = parseCondition(when);
  for (const text of condition.flat()) {
    if (typeof text === 'string')
      yield warning(path, `"${text}" is not a comparison such as $id.output == 'text'. Reaching it skips the node.`);
  }
  for (const { left } of comparisonsOf(condition)) {
    const source = left.kind === 'output' && !left.field ? sight(left.node)?.node : undefined;
    if (source && isAiNode(source) && !getOptions(source).output_format) {
      yield warning(
        path,
        `compares the whole answer of '${source.id}', which an agent may word in any way. Give that node an output_format.`,
      );
    }
  }
}
