import type { z } from 'zod';
import type { CommonFields, NodeOptions } from './fields.ts';
import type { Repetition } from './value-schemas.ts';

/** Text in a node that may hold references, and the language that it is written in. */
export interface Template {
  text: string | undefined;
  syntax: 'prose' | 'bash' | 'javascript' | 'python';
}

/** Who or what is at work while a node runs. */
export type NodeActivity = 'agent' | 'process' | 'tarmac' | 'person' | 'other nodes' | 'child runs';

export type NodeFields<Kind extends string, Value, Option extends keyof NodeOptions> = CommonFields &
  Record<Kind, Value> &
  Pick<NodeOptions, Option>;

/** All that the loader, the engine and the reports need to know about a kind of node. */
export interface Descriptor<Node, Value = unknown, Option = keyof NodeOptions> {
  /** What the page calls it. */
  label: string;
  /** As messages name it: "is not allowed on a loop". */
  noun: string;
  /** What an editor shows for the kind's key. */
  description?: string;
  /** The schema of the kind's own key. `getNodeSchema` is for a kind that holds other nodes. */
  schema(getNodeSchema: () => z.ZodType): z.ZodType<Value>;
  /** The options that it takes. Any other is dropped, with a warning. */
  options: readonly Option[];
  /** Common fields that have no effect on it, and get the same warning. */
  ignores?: readonly (keyof CommonFields)[];
  /** With `agent`, its output is the agent's answer. */
  activity: NodeActivity;
  /** How often a transient failure is retried when the node has no `retry`. `forbidden` refuses that field. */
  retries: number | 'forbidden';
  /** An object in its `with` is a plain value, rather than `{from, if_skipped}`. */
  takesPlainObjects?: true;
  templates(node: Node): Template[];
  /** By default, whether its activity is `agent`. */
  callsAgent?(node: Node): boolean;
  /** By default, whether its activity is `person`. */
  asksPerson?(node: Node): boolean;
  /** The name of the command file that it sends, if it sends one. */
  commandFile?(node: Node): string | undefined;
  repetition?(node: Node): Repetition;
  /** Reports combinations of fields that are invalid. `node` still has every option that was written. */
  check?(node: NodeOptions, refuse: (message: string, ...path: string[]) => void): void;
}

/** Infers the type of a kind's nodes from its schema and its options. */
export const defineKind = <Kind extends string, Value, const Option extends keyof NodeOptions = never>(
  kind: Kind,
  descriptor: Descriptor<NodeFields<Kind, NoInfer<Value>, NoInfer<Option>>, Value, Option>,
) => ({ kind, ...descriptor });
