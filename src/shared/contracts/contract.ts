import type { z } from 'zod';
import type { ChangeTopic } from '../changes.ts';
import type { Failure } from '../errors.ts';

export const TOOLSETS = ['vault', 'runs', 'docs'] as const;
export type Toolset = (typeof TOOLSETS)[number];

/** All that a door needs to know of an operation. The behaviour is its feature's. */
export interface Contract<
  Name extends string = string,
  Input extends z.ZodObject = z.ZodObject,
  Output extends z.ZodType = z.ZodType,
> {
  name: Name;
  /** What a model reads to choose the tool. */
  summary: string;
  toolset: Toolset;
  effect: 'read' | 'write';
  /** For a read: the changes after which the page must ask again. */
  invalidatedBy?: readonly ChangeTopic[];
  /** For a write that removes or replaces something, rather than only adding. */
  destructive?: boolean;
  /** For an operation that can reach beyond this machine. */
  openWorld?: boolean;
  /**
   * Who may call it. The default is `anyone`. `person` means the window, and the command line outside a run.
   * `terminal` means the command line alone, inside a run too.
   */
  access?: 'anyone' | 'person' | 'terminal';
  /** Arguments that only a person may set, in an operation that others may call too. */
  personOnly?: { arguments: readonly string[]; refusal: string };
  /** Only Tarmac's own page or commands call it, so it may change in any release. MCP and the manual leave it out. */
  internal?: boolean;
  /** For a write that would go wrong unseen if a misnamed argument were ignored, as unknown ones otherwise are. */
  catchesMisnamed?: boolean;
  input: Input;
  output: Output;
  /** The result as MCP and the command line show it. The default is JSON. */
  text?(output: z.output<Output>): string;
  /** What MCP gives as `structuredContent`. Some agents show their model that alone, so it must be enough to act on. */
  structured?(output: z.output<Output>): Record<string, unknown>;
  /** The text of a failure. The default is `{"error": "<message>"}`. */
  errorText?(failure: Failure): string;
}

export const defineContract = <const Name extends string, Input extends z.ZodObject, Output extends z.ZodType>(
  contract: Contract<Name, Input, Output>,
) => contract;

/** Whether MCP clients and `tool:` nodes may call it. */
export const isOpenToAgents = ({ access = 'anyone', internal }: Contract): boolean => access === 'anyone' && !internal;

export const hasPersonOnlyArgument = ({ personOnly }: Contract, input: Record<string, unknown> = {}): boolean =>
  Boolean(personOnly?.arguments.some((name) => input[name]));

export type Outcome<Value = unknown> = { ok: true; value: Value } | { ok: false; error: Failure };

export function outcomeText(contract: Contract | undefined, outcome: Outcome): string {
  if (outcome.ok) return contract?.text?.(outcome.value) ?? JSON.stringify(outcome.value);
  return contract?.errorText?.(outcome.error) ?? JSON.stringify({ error: outcome.error.message });
}
