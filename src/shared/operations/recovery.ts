// What is wrong with the config or the run store, and the ways out that only a person may take.
import { z } from 'zod';
import { defineContract } from '../contracts/contract.ts';

const reads = { toolset: 'runs', access: 'person', effect: 'read' } as const;
const writes = { ...reads, effect: 'write' } as const;
const nothing = z.object({});

const configProblemSchema = z.object({
  file: z.string(),
  /** Missing if the whole file cannot be read. */
  key: z.string().optional(),
  message: z.string(),
  advice: z.string(),
});

const storeProblemSchema = z.object({
  /**
   * `config`: the config names no usable store. `damaged`: only this kind may be set aside. `unavailable`: it may be
   * sound, but is away, not permitted or of a later version. `missing`: it works, but has replaced one that was lost.
   */
  kind: z.enum(['config', 'damaged', 'unavailable', 'missing']),
  message: z.string(),
  /** For `missing`: the folders of the worktrees that the lost runs left. */
  worktrees: z.array(z.string()).optional(),
  /** For `missing`: the text of each action that still waits for a lost run. */
  handOffs: z.array(z.string()).optional(),
});

export type ConfigProblem = z.infer<typeof configProblemSchema>;
export type StoreProblem = z.infer<typeof storeProblemSchema>;

export const readAllRuns = z
  .boolean()
  .default(false)
  .describe('Read every stored run, to find damage that has not shown yet. Slow on a large store');

export const recoveryContracts = [
  defineContract({
    name: 'check_config',
    invalidatedBy: ['vault'],
    summary: 'Name each key of the config whose value is not valid, or say why the file cannot be read.',
    ...reads,
    input: nothing,
    output: z.object({ problems: z.array(configProblemSchema) }),
  }),

  defineContract({
    name: 'check_store',
    invalidatedBy: ['runs', 'vault'],
    summary: 'Say what is wrong with the store of runs, if anything.',
    ...reads,
    input: z.object({ read_all_runs: readAllRuns }),
    output: z.object({ problem: storeProblemSchema.nullable() }),
  }),

  defineContract({
    name: 'set_store_aside',
    summary:
      'Rename what is damaged in the store of runs, so that runs work again. Deletes nothing, and refuses a sound store.',
    ...writes,
    input: nothing,
    output: z.object({ keptAs: z.string() }),
  }),

  defineContract({
    name: 'dismiss_missing_store',
    summary: 'Stop reporting that the store of runs went missing. Its worktrees and actions stay as they are.',
    ...writes,
    input: nothing,
    output: nothing,
  }),
] as const;
