import { z } from 'zod';
import { areaSchema, fileProblemSchema } from '../../vault/project.ts';
import { defineContract } from '../contract.ts';
import { adds, name, reads } from './parts.ts';

export const vaultStatus = defineContract({
  name: 'vault_status',
  summary: 'Whether the vault can be used, where it is, its contexts, and the files that need a look. Never fails.',
  ...reads,
  access: 'person',
  input: z.object({}),
  output: z.object({
    ready: z.boolean(),
    /** Why it is not ready. */
    problem: z.string().nullable(),
    /** Null, like `dir`, while the config cannot be read. */
    root: z.string().nullable(),
    /** The execution-system folder. */
    dir: z.string().nullable(),
    /** The context lists, as `@phone`, without the three special ones. */
    contexts: z.array(z.string()),
    problems: z.array(z.object({ file: z.string(), problem: fileProblemSchema })),
  }),
});

export const initVault = defineContract({
  name: 'init_vault',
  summary:
    'Point the config at the vault in a folder, creating one if there is none. Never overwrites a file of the vault.',
  ...adds,
  access: 'person',
  input: z.object({ dir: name.describe("Absolute path of the vault's root; ~ is allowed") }),
  output: z.object({
    root: z.string(),
    dir: z.string(),
    /** The config file that was written. */
    config: z.string(),
    areas: z.array(areaSchema),
    /** The starter files that were written; none for a vault that was already there. */
    created: z.array(z.string()),
    projects: z.number(),
    actions: z.number(),
  }),
});

export const importTasks = defineContract({
  name: 'import_tasks',
  summary: 'List the open tasks of Markdown notes or of a todo.txt, and copy the new ones to the inbox once confirmed.',
  ...adds,
  access: 'person',
  input: z.object({
    path: name.describe('Absolute path of a folder of notes, one note, or a todo.txt'),
    confirm: z.boolean().default(false).describe('Without it nothing is written'),
  }),
  output: z.object({
    /** `known` marks a task that the vault already has. */
    tasks: z.array(z.object({ text: z.string(), source: z.string(), known: z.boolean() })),
    added: z.number(),
    skipped: z.array(z.object({ file: z.string(), reason: z.string() })),
  }),
});

export const setUpContracts = [vaultStatus, initVault, importTasks] as const;
