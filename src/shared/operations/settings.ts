import { z } from 'zod';
import { defineContract } from '../contracts/contract.ts';
import { preferencesSchema } from '../preferences.ts';

const reads = { toolset: 'runs', access: 'person', effect: 'read' } as const;
const writes = { ...reads, effect: 'write' } as const;
const nothing = z.object({});

const desktopStateSchema = z.object({
  startAtLogin: z.boolean(),
  /** The system would not give Tarmac the capture shortcut. */
  shortcutRefused: z.boolean(),
  /** Why the system refused the last notification, if it did. */
  notificationFailure: z.string().optional(),
});

const settingsSchema = z.object({
  preferences: preferencesSchema,
  /** `place` is a Postgres store's host and database, and never its user or password. */
  store: z.object({
    kind: z.enum(['sqlite', 'fs', 'postgres']),
    place: z.string().optional(),
    /** The config's value names no store, so `kind` means nothing. */
    invalid: z.boolean().optional(),
  }),
  trustedFolders: z.array(z.string()),
  repoPaths: z.record(z.string(), z.string()),
  /** Null outside the desktop app. */
  desktop: desktopStateSchema.nullable(),
});

const mcpActivitySchema = z.object({
  /** Those seen since the app started, by the name that each gives itself. */
  clients: z.array(z.object({ name: z.string(), connected: z.boolean(), readOnly: z.boolean() })),
  /** Newest first. */
  calls: z.array(
    z.object({ id: z.number(), time: z.string(), client: z.string(), tool: z.string(), failed: z.boolean() }),
  ),
});

const launchSchema = z.object({
  command: z.string(),
  args: z.array(z.string()),
  env: z.record(z.string(), z.string()),
});

export type Settings = z.infer<typeof settingsSchema>;
export type DesktopState = z.infer<typeof desktopStateSchema>;
export type McpActivity = z.infer<typeof mcpActivitySchema>;
/** How another program starts this Tarmac's command, with no help from PATH. */
export type Launch = z.infer<typeof launchSchema>;

export const settingsContracts = [
  defineContract({
    name: 'get_settings',
    invalidatedBy: ['vault'],
    summary: "What the app's Settings show of the config.",
    ...reads,
    input: nothing,
    output: settingsSchema,
  }),

  defineContract({
    name: 'update_preferences',
    summary: 'Set keys of the config. What is left out stays.',
    ...writes,
    input: preferencesSchema.partial(),
    output: preferencesSchema,
  }),

  defineContract({
    name: 'set_store',
    summary: 'Choose where runs are kept. The store is opened first, and refused if that fails.',
    ...writes,
    input: z.object({ store: z.string().trim().min(1).describe('sqlite, fs or a postgres:// URL') }),
    output: z.object({ needsRestart: z.boolean() }),
  }),

  defineContract({
    name: 'untrust_folder',
    summary: "Take a folder off the config's trusted_folders.",
    ...writes,
    input: z.object({ folder: z.string().min(1).describe('As get_settings lists it') }),
    output: nothing,
  }),

  defineContract({
    name: 'forget_repository',
    summary: "Remove a repository's entry from the config: its commands, its permission level and its answers.",
    ...writes,
    destructive: true,
    input: z.object({ folder: z.string().min(1).describe('As list_permissions lists it') }),
    output: nothing,
  }),

  defineContract({
    name: 'get_mcp_clients',
    internal: true,
    invalidatedBy: ['clients'],
    summary: 'How an MCP client starts Tarmac, and which clients have reached the app, with their latest calls.',
    ...reads,
    input: nothing,
    output: mcpActivitySchema.extend({ launch: launchSchema, platform: z.string() }),
  }),

  defineContract({
    name: 'get_about',
    internal: true,
    invalidatedBy: ['vault'],
    summary: "Tarmac's version, and where its own files are.",
    ...reads,
    input: nothing,
    output: z.object({
      version: z.string(),
      system: z.string(),
      home: z.string(),
      config: z.string(),
      logs: z.string(),
      /** The `tarmac` that PATH leads to. */
      command: z.string().nullable(),
    }),
  }),

  defineContract({
    name: 'install_command',
    internal: true,
    summary: "Put a `tarmac` script that starts this copy of Tarmac in the user's own folder of programs.",
    ...writes,
    input: nothing,
    output: z.object({ file: z.string(), onPath: z.boolean() }),
  }),

  defineContract({
    name: 'set_start_at_login',
    internal: true,
    summary: 'Have the system start the desktop app at login, or not. Works only in its window.',
    ...writes,
    input: z.object({ enabled: z.boolean() }),
    output: nothing,
  }),

  defineContract({
    name: 'test_notification',
    internal: true,
    summary: "Show a notification, which makes macOS ask for the permission. Works only in the desktop app's window.",
    ...writes,
    input: nothing,
    output: nothing,
  }),

  defineContract({
    name: 'switch_home',
    internal: true,
    summary: "Show a fresh sample, or the user's own vault and runs. Works only in the app's page.",
    ...writes,
    input: z.object({ to: z.enum(['sample', 'own']) }),
    output: nothing,
  }),
] as const;
