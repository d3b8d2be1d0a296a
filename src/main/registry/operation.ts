import type { z } from 'zod';
import type { Contract } from '../../shared/contracts/contract.ts';
import type { Progress } from '../../shared/run/progress.ts';

/** One client of one door. The object lives as long as the client does, so it can key what is kept for it. */
export interface Caller {
  /** `feature` is a feature that builds on another's operations. */
  readonly door: 'window' | 'cli' | 'mcp' | 'feature';
  /** What an MCP client calls itself. */
  readonly name?: string;
}

export interface Call {
  caller: Caller;
  /** Aborts when the caller no longer waits for the answer. */
  signal?: AbortSignal;
  /** Called by a long operation while it works. */
  onProgress?(progress: Progress): void;
  /** Why the door will not allow this call. It is passed on all the same, so that it is logged. */
  refusal?: string;
}

export interface Operation<Name extends string = string, Context = Call> {
  contract: Contract<Name>;
  /** `input` has already been checked against the contract. */
  run(input: unknown, context: Context): unknown;
}

/** An operation for each of the contracts, under its name. */
export type Operations<Contracts extends readonly Contract[], Context = Call> = {
  [Name in Contracts[number]['name']]: Operation<Name, Context>;
};

/** A function for each of the contracts, under its name. */
export type Handlers<Contracts extends readonly Contract[]> = {
  [Member in Contracts[number] as Member['name']]: (
    input: z.output<Member['input']>,
    call: Call,
  ) => z.output<Member['output']> | Promise<z.output<Member['output']>>;
};

/** Builds each contract's operation with one function, for operations that all work alike. */
export const implementEach = <Contracts extends readonly Contract[]>(
  contracts: Contracts,
  createRun: (name: Contracts[number]['name']) => Operation['run'],
) =>
  Object.fromEntries(
    contracts.map((contract) => [contract.name, { contract, run: createRun(contract.name) }]),
  ) as Operations<Contracts>;

/** Pairs contracts with their handlers. A missing handler, an extra one or one of the wrong type does not compile. */
export const implement = <Contracts extends readonly Contract[]>(
  contracts: Contracts,
  handlers: NoInfer<Handlers<Contracts>>,
): Operations<Contracts> =>
  implementEach(contracts, (name) => (handlers as Record<string, unknown>)[name] as Operation['run']);
