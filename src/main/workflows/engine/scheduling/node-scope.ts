// What a node sees of the run: the outputs that its names stand for, its inputs, and the variables of its group.

import { TarmacError } from '../../../../shared/errors.ts';
import { isObject } from '../../../../shared/objects.ts';
import type { ParsedNode } from '../../../../shared/run/kinds/node.ts';
import { getBindings, getDeclaredFields, getOptions, takesPlainObjects } from '../../../../shared/run/kinds/node.ts';
import type { NodeProgress, Standing } from '../../../../shared/run/state.ts';
import { bindInputs, type Inputs } from '../../format/definition/inputs.ts';
import { type Include, type Level, type Site, seenFrom, type Vertex, vertexNamed } from '../../format/graph/graph.ts';
import { parseOutput } from '../../format/syntax/json.ts';
import { soleReference, type Variables } from '../../format/syntax/references.ts';
import { fill, typedReader, type ValueSources, valueReader } from './values.ts';

export interface Scene {
  state: Standing;
  /** The run's own. */
  inputs: Inputs;
  variables: Variables;
}

export interface Sight extends ValueSources {
  inputs(): Inputs;
  variables: Variables;
}

/** The variables of a loop's or a group's present iteration. A comment given to a group reaches the loops in it. */
export const iterationVariables = ({ lastIteration, answer }: Partial<NodeProgress>, outer: Variables): Variables => ({
  ...outer,
  LOOP_PREV_OUTPUT: lastIteration?.output,
  LOOP_USER_INPUT: answer ? answer.text || 'Approved' : outer.LOOP_USER_INPUT,
});

const variablesIn = ({ group }: Level, scene: Scene): Variables =>
  group ? iterationVariables(scene.state.nodes.get(group.id) ?? {}, variablesIn(group.level, scene)) : scene.variables;

const blockInputs = (include: Include, reader: Vertex, scene: Scene): Inputs =>
  bindInputs(include.block.workflow, bound(include.node, sightFrom(include, include.first ?? reader, scene)));

/** What the text at `site` reads, when `reader` runs. Only lower layers are seen, so that nothing depends on timing. */
export function sightFrom(site: Pick<Site, 'names' | 'within'>, reader: Vertex, scene: Scene): Sight {
  let inputs: Inputs | undefined;
  return {
    variables: variablesIn(reader.level, scene),
    inputs() {
      inputs ??= site.within ? blockInputs(site.within, reader, scene) : scene.inputs;
      return inputs;
    },
    outputOf(name, previous) {
      const source = vertexNamed(site.names, name);
      const progress = source && scene.state.nodes.get(source.id);
      if (!source || !progress) return undefined;
      // A group, which has no place in its own body, sees all of it.
      const seen = source.layer < (seenFrom(source.level, reader)?.layer ?? Number.POSITIVE_INFINITY);
      const ended = previous ? progress.previous : seen && progress;
      const fields = getDeclaredFields(source.node);
      return ended
        ? { state: ended.state, output: ended.output, declaredFields: fields && Object.keys(fields) }
        : undefined;
    },
  };
}

/** A string that is exactly one reference passes its value with its JSON type. Any other is a template. */
export function typedValue(text: string, sight: Sight): unknown {
  const reference = soleReference(text);
  if (!reference) return fill(text, valueReader(sight));
  const value = typedReader(sight)(reference);
  const isStructured =
    reference.kind === 'output' &&
    !reference.field &&
    sight.outputOf(reference.node, reference.previous)?.declaredFields;
  return isStructured ? (parseOutput(String(value)) ?? value) : value;
}

/** The values of a node's `with`. */
export function bound(node: ParsedNode, sight: Sight): Inputs {
  function boundValue(name: string, written: unknown): unknown {
    if (typeof written === 'string') return typedValue(written, sight);
    if (!isObject(written) || takesPlainObjects(node)) return written;
    const from = String(written.from);
    const reference = soleReference(from);
    if (reference?.kind !== 'output' || sight.outputOf(reference.node, reference.previous)?.state !== 'skipped')
      return typedValue(from, sight);
    if (Object.hasOwn(written, 'if_skipped')) return written.if_skipped;
    throw new TarmacError(
      'invalid_input',
      `with.${name}: ${from} cannot be read: '${reference.node}' was skipped, and there is no if_skipped`,
    );
  }
  return Object.fromEntries(
    Object.entries(getBindings(node)).map(([name, written]) => [name, boundValue(name, written)]),
  );
}

/** The same as `sightFrom`, with a command's or a script's own `with` above its other inputs. */
export function sightOf(vertex: Vertex, scene: Scene): Sight {
  const { node, body, within } = vertex;
  const sight = sightFrom({ names: body?.names ?? vertex.names, within }, vertex, scene);
  if (!getOptions(node).with || takesPlainObjects(node)) return sight;
  const inputs = { ...sight.inputs(), ...bound(node, sight) };
  return { ...sight, inputs: () => inputs };
}
