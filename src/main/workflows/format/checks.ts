// What is wrong or doubtful in a workflow that has the right shape. Needs nothing but the definition.
import { messageOf } from '../../../shared/errors.ts';
import type { NodeKind } from '../../../shared/run/view.ts';
import { comparisonsOf, parseCondition } from './condition.ts';
import { ancestry } from './layers.ts';
import { nodesReadBy } from './node-references.ts';
import { inputVariable } from './references.ts';
import { type DagNode, isAiNode, kindOf, type WorkflowDefinition } from './schema.ts';
import type { YamlPath } from './yaml.ts';

export interface Finding {
  level: 'error' | 'warning';
  path: YamlPath;
  message: string;
}

const error = (path: YamlPath, message: string): Finding => ({ level: 'error', path, message });
const warning = (path: YamlPath, message: string): Finding => ({ level: 'warning', path, message });

const loosely = (id: string) =>
  id
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '');

const TURNS: NodeKind[] = ['prompt', 'command'];
const KINDS_THAT_USE: Partial<Record<keyof DagNode, NodeKind[]>> = {
  provider: [...TURNS, 'loop'],
  model: [...TURNS, 'loop'],
  output_format: [...TURNS, 'loop'],
  idle_timeout: [...TURNS, 'loop', 'approval'],
  context: TURNS,
  persist_session: TURNS,
  timeout: ['bash', 'script', 'loop'],
  runtime: ['script'],
  deps: ['script'],
};

export const strayWarning = (id: string): string =>
  `reads $${id}.output without depending on '${id}'. It waits for that node if it lies in a lower layer, and otherwise reads nothing. Add it to depends_on.`;

export function* checkWorkflow({ nodes, inputs = {} }: WorkflowDefinition): Generator<Finding> {
  const byId = new Map<string, DagNode>();
  for (const [index, node] of nodes.entries()) {
    if (byId.has(node.id)) yield error(['nodes', index, 'id'], 'is used by an earlier node too');
    byId.set(node.id, node);
  }

  const lookalikes = new Map(nodes.map(({ id }) => [loosely(id), id]));
  const noNode = (id: string) =>
    `there is no node '${id}'${lookalikes.has(loosely(id)) ? `, only '${lookalikes.get(loosely(id))}'` : ''}`;

  let dependsOn: ReturnType<typeof ancestry> = () => true;
  try {
    dependsOn = ancestry(nodes);
  } catch (cycle) {
    yield error(['nodes'], messageOf(cycle));
  }

  for (const [index, node] of nodes.entries()) {
    const path = ['nodes', index];
    for (const id of node.depends_on ?? []) if (!byId.has(id)) yield error([...path, 'depends_on'], noNode(id));
    try {
      for (const id of nodesReadBy(node)) {
        if (!byId.has(id)) yield error(path, `reads $${id}.output, but ${noNode(id)}`);
        else if (!dependsOn(node.id, id)) yield warning(path, strayWarning(id));
      }
    } catch (tooDeep) {
      yield error(path, messageOf(tooDeep));
    }
    yield* misplacedFields(node, path);
    if (node.when !== undefined) yield* checkCondition(node.when, byId, [...path, 'when']);
  }
  yield* checkInputs(inputs);
}

function* misplacedFields(node: DagNode, path: YamlPath): Generator<Finding> {
  const kind = kindOf(node);
  for (const [field, kinds] of Object.entries(KINDS_THAT_USE)) {
    if (field in node && !kinds.includes(kind)) yield warning([...path, field], `is ignored on this ${kind} node`);
  }
}

function* checkCondition(when: string, byId: Map<string, DagNode>, path: YamlPath): Generator<Finding> {
  const condition = parseCondition(when);
  for (const text of condition.flat()) {
    if (typeof text === 'string')
      yield warning(path, `"${text}" is not a comparison such as $id.output == 'text'. Reaching it skips the node.`);
  }
  for (const { left } of comparisonsOf(condition)) {
    const source = left.kind === 'output' && !left.field ? byId.get(left.node) : undefined;
    if (source && isAiNode(source) && !source.output_format) {
      yield warning(
        path,
        `compares the whole answer of '${source.id}', which an agent may word in any way. Give that node an output_format.`,
      );
    }
  }
}

function* checkInputs(inputs: NonNullable<WorkflowDefinition['inputs']>): Generator<Finding> {
  const owners = new Map<string, string>();
  for (const [name, input] of Object.entries(inputs)) {
    const variable = inputVariable(name);
    if (owners.has(variable))
      yield error(['inputs', name], `shares the variable ${variable} with '${owners.get(variable)}'`);
    owners.set(variable, name);
    if (input?.required && input.default !== undefined)
      yield warning(['inputs', name], 'is dropped: it is required and has a default too');
  }
}
