// What a node sees of the run: the outputs that its names stand for, its inputs, and the variables of its group.

import { TarmacError } from '../../../../shared/errors.ts';
import { isObject } from '../../../../shared/objects.ts';
import type { ParsedNode } from '../../../../shared/run/kinds/node.ts';
import { getBindings, getDeclaredFields, getOptions, takesPlainObjects } from '../../../../shared/run/kinds/node.ts';
import type { NodeProgress, SchedulerState } from '../../../../shared/run/state.ts';
import { bindInputs, type Inputs } from '../../format/definition/inputs.ts';
import {
  findInLevel,
  findVertex,
  type Include,
  type NodeLevel,
  type NodeSite,
  type Vertex,
} from '../../format/graph/graph.ts';
import { parseOutput } from '../../format/syntax/json.ts';
import { parseSoleReference, type Variables } from '../../format/syntax/references.ts';
import { createTypedReader, createValueReader, fillTemplate, type ValueSources } from './values.ts';

export interface RunSnapshot {
  state: SchedulerState;
  /** The run's own. */
  inputs: Inputs;
  variables: Variables;
}

export interface NodeScope extends ValueSources {
  inputs(): Inputs;
  variables: Variables;
}

/** The variables of a loop's or a group's present iteration. A comment given to a group reaches the loops in it. */
export const getIterationVariables = (
  { lastIteration, answer }: Partial<NodeProgress>,
  outer: Variables,
): Variables => ({
  ...outer,
  LOOP_PREV_OUTPUT: lastIteration?.output,
  LOOP_USER_INPUT: answer ? answer.text || 'Approved' : outer.LOOP_USER_INPUT,
});

const getLevelVariables = ({ group }: NodeLevel, snapshot: RunSnapshot): Variables =>
  group
    ? getIterationVariables(snapshot.state.nodes.get(group.id) ?? {}, getLevelVariables(group.level, snapshot))
    : snapshot.variables;

const getBlockInputs = (include: Include, reader: Vertex, snapshot: RunSnapshot): Inputs =>
  bindInputs(
    include.block.workflow,
    resolveBindings(include.node, getSiteScope(include, include.first ?? reader, snapshot)),
  );

/**
 * The scope of the text at `site` when `reader` runs. Only lower layers are visible, so that no value depends on
 * timing.
 */
export function getSiteScope(
  site: Pick<NodeSite, 'names' | 'within'>,
  reader: Vertex,
  snapshot: RunSnapshot,
): NodeScope {
  let inputs: Inputs | undefined;
  return {
    variables: getLevelVariables(reader.level, snapshot),
    inputs() {
      inputs ??= site.within ? getBlockInputs(site.within, reader, snapshot) : snapshot.inputs;
      return inputs;
    },
    getOutput(name, previous) {
      const source = findVertex(site.names, name);
      const progress = source && snapshot.state.nodes.get(source.id);
      if (!source || !progress) return undefined;
      // A group is not a member of its own body, so all of the body is visible to it.
      const isVisible = source.layer < (findInLevel(source.level, reader)?.layer ?? Number.POSITIVE_INFINITY);
      const ended = previous ? progress.previous : isVisible && progress;
      const fields = getDeclaredFields(source.node);
      return ended
        ? { state: ended.state, output: ended.output, declaredFields: fields && Object.keys(fields) }
        : undefined;
    },
  };
}

/** A string that is exactly one reference passes its value with its JSON type. Any other is a template. */
export function resolveTypedValue(text: string, scope: NodeScope): unknown {
  const reference = parseSoleReference(text);
  if (!reference) return fillTemplate(text, createValueReader(scope));
  const value = createTypedReader(scope)(reference);
  const isStructured =
    reference.kind === 'output' &&
    !reference.field &&
    scope.getOutput(reference.node, reference.previous)?.declaredFields;
  return isStructured ? (parseOutput(String(value)) ?? value) : value;
}

/** The values of a node's `with`. */
export function resolveBindings(node: ParsedNode, scope: NodeScope): Inputs {
  function resolveBinding(name: string, written: unknown): unknown {
    if (typeof written === 'string') return resolveTypedValue(written, scope);
    if (!isObject(written) || takesPlainObjects(node)) return written;
    const from = String(written.from);
    const reference = parseSoleReference(from);
    if (reference?.kind !== 'output' || scope.getOutput(reference.node, reference.previous)?.state !== 'skipped')
      return resolveTypedValue(from, scope);
    if (Object.hasOwn(written, 'if_skipped')) return written.if_skipped;
    throw new TarmacError(
      'invalid_input',
      `with.${name}: ${from} cannot be read: '${reference.node}' was skipped, and there is no if_skipped`,
    );
  }
  return Object.fromEntries(
    Object.entries(getBindings(node)).map(([name, written]) => [name, resolveBinding(name, written)]),
  );
}

/** The same as `getSiteScope`, with a command's or a script's own `with` above its other inputs. */
export function getNodeScope(vertex: Vertex, snapshot: RunSnapshot): NodeScope {
  const { node, body, within } = vertex;
  const scope = getSiteScope({ names: body?.names ?? vertex.names, within }, vertex, snapshot);
  if (!getOptions(node).with || takesPlainObjects(node)) return scope;
  const inputs = { ...scope.inputs(), ...resolveBindings(node, scope) };
  return { ...scope, inputs: () => inputs };
}
