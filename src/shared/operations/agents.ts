import { z } from 'zod';
import { defineContract } from '../contracts/contract.ts';
import { permissionLevelSchema, rememberedAnswerSchema } from '../run/agent-use.ts';
import { repositoryFolder } from './landing.ts';

const forPerson = { toolset: 'runs', access: 'person' } as const;

const name = z.string().min(1).describe('A name from list_agents');

const agentListSchema = z.object({
  agents: z.array(
    z.object({
      name: z.string(),
      /** `add_agent` can install it. */
      readyMade: z.boolean(),
      source: z.enum(['config', 'path', 'installed', 'missing']),
      command: z.string().optional(),
      /** Known only for a ready-made agent that npm installed. */
      version: z.string().optional(),
      /** Its program exists. Only `test_agent` can tell whether the user is signed in. */
      available: z.boolean(),
      /** What to do if it is not available. */
      advice: z.string().optional(),
    }),
  ),
  defaultAgent: z.string().optional(),
});

const testResultSchema = z.object({
  name: z.string(),
  ok: z.boolean(),
  model: z.string().optional(),
  answer: z.string().optional(),
  error: z.string().optional(),
  signedOut: z.boolean().optional(),
  /** The command that signs in, where it is known. */
  signIn: z.string().optional(),
});

const permissionsSchema = z.object({
  folder: z.string(),
  permissions: permissionLevelSchema,
  answers: z.array(rememberedAnswerSchema),
});

export type AgentList = z.infer<typeof agentListSchema>;
export type AgentTestResult = z.infer<typeof testResultSchema>;
export type RepositoryPermissions = z.infer<typeof permissionsSchema>;

export const agentContracts = [
  defineContract({
    name: 'list_agents',
    invalidatedBy: ['vault'],
    summary: 'List the agents of the config and the ready-made ones, and say which are there. Starts none.',
    ...forPerson,
    effect: 'read',
    input: z.object({}),
    output: agentListSchema,
  }),

  defineContract({
    name: 'add_agent',
    summary: 'Install a ready-made agent with npm, unless it is there, and make it the default if there is none.',
    ...forPerson,
    effect: 'write',
    input: z.object({ name }),
    output: agentListSchema.extend({ installed: z.string().optional() }),
  }),

  defineContract({
    name: 'test_agent',
    summary: 'Send an agent one short prompt, in an empty folder, and say whether it answered.',
    ...forPerson,
    effect: 'write',
    input: z.object({ name, timeout_seconds: z.number().positive().max(600).default(90) }),
    output: testResultSchema,
  }),

  defineContract({
    name: 'set_default_agent',
    summary: 'Choose the agent for workflows that name none.',
    ...forPerson,
    effect: 'write',
    input: z.object({ name }),
    output: agentListSchema,
  }),

  defineContract({
    name: 'get_permissions',
    summary: "A repository's permission level, and the answers remembered for it.",
    ...forPerson,
    effect: 'read',
    input: z.object({ folder: repositoryFolder }),
    output: permissionsSchema,
  }),

  defineContract({
    name: 'list_permissions',
    invalidatedBy: ['vault'],
    summary: 'The level and the remembered answers of every repository in the config.',
    ...forPerson,
    effect: 'read',
    input: z.object({}),
    output: z.object({ repositories: z.array(permissionsSchema) }),
  }),

  defineContract({
    name: 'set_permission_level',
    summary: 'Set what agents may do unasked in the runs that start in a repository from now on.',
    ...forPerson,
    effect: 'write',
    input: z.object({ folder: repositoryFolder, permissions: permissionLevelSchema }),
    output: permissionsSchema,
  }),

  defineContract({
    name: 'revoke_answer',
    summary: 'Forget an answer that is remembered for a repository. Runs under way ask again too.',
    ...forPerson,
    effect: 'write',
    destructive: true,
    input: z.object({
      folder: repositoryFolder,
      rule: z.string().min(1).describe('The `rule` of one of its `answers`'),
    }),
    output: permissionsSchema,
  }),

  defineContract({
    name: 'use_agent',
    internal: true,
    summary: 'Install an agent if it is not available, and make it the default.',
    ...forPerson,
    effect: 'write',
    input: z.object({ name }),
    output: agentListSchema,
  }),

  defineContract({
    name: 'add_repository',
    internal: true,
    summary: 'Give a repository an entry in the config. One that has an entry keeps its permission level.',
    ...forPerson,
    effect: 'write',
    input: z.object({ folder: repositoryFolder }),
    output: permissionsSchema,
  }),
] as const;
