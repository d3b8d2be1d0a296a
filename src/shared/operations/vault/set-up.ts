import { z } from 'zod';
import { defineContract } from '../../contracts/contract.ts';
import { listOf, name } from '../../vault/arguments.ts';
import { areaSchema, fileProblemSchema } from '../../vault/project.ts';
import { adds, reads } from './common.ts';

const names = listOf(name).min(1, 'must name at least one').optional();

const vaultRequest = z.object({
  dir: name.describe("Absolute path of the vault's root; ~ is allowed"),
  areas: names.describe('For a new vault, in place of the usual ones'),
  contexts: names.describe('The same, as `@phone`'),
});

export type VaultRequest = z.infer<typeof vaultRequest>;

const byName = { ...adds, access: 'person', input: z.object({ name }) } as const;
const areaList = z.object({ areas: z.array(areaSchema) });
const oneContext = z.object({ context: z.string() });

export const setUpContracts = [
  defineContract({
    name: 'vault_status',
    invalidatedBy: ['vault'],
    summary: 'Whether the vault can be used, where it is, its contexts, and the files that need a look. Never fails.',
    ...reads,
    access: 'person',
    input: z.object({}),
    output: z.object({
      ready: z.boolean(),
      /** False if no vault has been set up yet, as opposed to one that has a fault. */
      chosen: z.boolean(),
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
  }),

  defineContract({
    name: 'preview_vault',
    summary: 'What init_vault would find in a folder, and what it would write there. Writes nothing.',
    ...reads,
    access: 'person',
    input: vaultRequest,
    output: z.object({
      root: z.string(),
      dir: z.string(),
      found: z.boolean(),
      /** The folders that mark a vault, and where they are looked for beside the root and the folders in it. */
      lookedFor: z.object({ folders: z.array(z.string()), usualPlace: z.string() }),
      areas: z.array(areaSchema),
      /** From `dir`. */
      toCreate: z.array(z.string()),
      projects: z.number(),
      actions: z.number(),
      /** The files that need a look, from `dir`. */
      troubled: z.array(z.string()),
    }),
  }),

  defineContract({
    name: 'init_vault',
    summary:
      'Point the config at the vault in a folder, creating one if there is none. Never overwrites a file of the vault.',
    ...adds,
    access: 'person',
    input: vaultRequest,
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
  }),

  defineContract({
    name: 'import_tasks',
    summary:
      'List the open tasks of Markdown notes or of a todo.txt, and copy the new ones to the inbox once confirmed.',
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
  }),

  defineContract({
    name: 'add_area',
    summary: 'Add an area to the config.',
    ...byName,
    output: areaList,
  }),

  defineContract({
    name: 'remove_area',
    summary: 'Take an area that has no project out of the config.',
    ...byName,
    output: areaList,
  }),

  defineContract({
    name: 'add_context',
    summary: 'Start an empty list for a context.',
    ...byName,
    output: oneContext,
  }),

  defineContract({
    name: 'remove_context',
    summary: "Delete a context's list, if it holds nothing but headings.",
    ...byName,
    destructive: true,
    output: oneContext,
  }),
] as const;
