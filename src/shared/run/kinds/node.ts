// A node has two forms. Files, run records and the library have a `DagNode`; the checks and the engine a `ParsedNode`.

import type { z } from 'zod';
import { isObject } from '../../objects.ts';
import type { Descriptor } from './descriptor.ts';
import { DESCRIPTORS, NODE_KINDS } from './descriptors.ts';
import type { CommonFields, NodeOptions } from './fields.ts';
import type { Repetition } from './value-schemas.ts';
import { hasText } from './value-schemas.ts';

type AnyDescriptor = (typeof DESCRIPTORS)[number];
type Kind = AnyDescriptor['kind'];

/** A node as it is written in YAML: the one kind key that is not blank says what it is. */
export type DagNode = CommonFields &
  NodeOptions & { [Each in AnyDescriptor as Each['kind']]?: z.infer<ReturnType<Each['schema']>> };

/** A node with its kind, and only the fields that this kind takes. */
export type ParsedNode<Wanted extends Kind = Kind> = {
  [Each in AnyDescriptor as Each['kind']]: { kind: Each['kind'] } & Parameters<Each['templates']>[0];
}[Wanted];

const BY_KIND = Object.fromEntries(DESCRIPTORS.map((descriptor) => [descriptor.kind, descriptor]));

/** The fields that only some kinds take. */
const KIND_FIELDS = new Set<string>(DESCRIPTORS.flatMap(({ kind, options }) => [kind, ...options]));

export const getDescriptor = (kind: Kind) => BY_KIND[kind] as Descriptor<ParsedNode>;

/** A valid node has exactly one. */
export const listWrittenKinds = (node: DagNode): Kind[] =>
  NODE_KINDS.filter((kind) => (typeof node[kind] === 'string' ? hasText(node[kind]) : node[kind] !== undefined));

export function takesField(kind: Kind, field: string): boolean {
  const { options, ignores } = getDescriptor(kind);
  if (KIND_FIELDS.has(field)) return field === kind || options.some((option) => option === field);
  return !ignores?.some((ignored) => ignored === field);
}

export function parseNode(written: DagNode): ParsedNode {
  const [kind] = listWrittenKinds(written);
  if (!kind) throw new Error(`Node '${written.id}' is of no kind`);
  const node: Record<string, unknown> = { kind };
  for (const [field, value] of Object.entries(written))
    if (field !== 'kind' && takesField(kind, field)) node[field] = value;
  return node as ParsedNode;
}

/** For code that treats an option alike on every kind. Those that the node's kind does not take are undefined. */
export const getOptions = (node: ParsedNode): NodeOptions => node as NodeOptions;

/** Whether the node's output is an agent's answer. */
export const isAiNode = (node: ParsedNode): boolean => getDescriptor(node.kind).activity === 'agent';

/** Whether the node itself does, rather than its body, block or child. */
export const callsAgent = (node: ParsedNode): boolean => getDescriptor(node.kind).callsAgent?.(node) ?? isAiNode(node);

/** Whether the node itself stops for a person, rather than its body, block or child. */
export function asksPerson(node: ParsedNode): boolean {
  const descriptor = getDescriptor(node.kind);
  return descriptor.asksPerson?.(node) ?? descriptor.activity === 'person';
}

export const getCommandFile = (node: ParsedNode): string | undefined =>
  getDescriptor(node.kind).commandFile?.(node)?.trim() || undefined;

export const getRepetition = (node: ParsedNode | undefined): Repetition | undefined =>
  node && getDescriptor(node.kind).repetition?.(node);

export const takesPlainObjects = (node: ParsedNode): boolean => Boolean(getDescriptor(node.kind).takesPlainObjects);

export const getBindings = (node: ParsedNode): Record<string, unknown> => getOptions(node).with ?? {};

/** The properties that a node's `output_format` lists, if it lists any. */
export function getDeclaredFields(node: ParsedNode): Record<string, unknown> | undefined {
  const properties = getOptions(node).output_format?.properties;
  return isObject(properties) ? properties : undefined;
}

/** The id of the node whose session `context: {resume}` names. */
export function getResumedNodeId(node: ParsedNode): string | undefined {
  const { context } = getOptions(node);
  return typeof context === 'object' ? context.resume : undefined;
}

/** The nodes of a file, including those inside its groups. */
export const parseNodesDeeply = (nodes: readonly DagNode[]): ParsedNode[] =>
  nodes
    .map(parseNode)
    .flatMap((node) => (node.kind === 'loop_group' ? [node, ...parseNodesDeeply(node.loop_group.nodes)] : node));
