import type { z } from 'zod';
import type { Contract } from '../../shared/contracts/contract.ts';

/** One client of one door. The object lives as long as the client does, so it can key what is kept for it. */
export interface Caller {
  readonly door: 'window' | 'cli' | 'mcp';
  /** What an MCP client calls itself. */
  readonly name?: string;
}

export interface Call {
  caller: Caller;
  /** Aborts when the caller no longer waits for the answer. */
  signal?: AbortSignal;
  /** Why the door will not allow this call. It comes here all the same, to be logged. */
  refusal?: string;
}

export interface Operation {
  contract: Contract;
  run(input: unknown, call: Call): unknown;
}

export function implement<Input extends z.ZodObject, Output extends z.ZodType>(
  contract: Contract<string, Input, Output>,
  run: (input: z.output<Input>, call: Call) => z.output<Output> | Promise<z.output<Output>>,
): Operation {
  return { contract, run: run as Operation['run'] };
}
