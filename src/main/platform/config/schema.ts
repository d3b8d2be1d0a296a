// The keys of `config.json` that features read, but for the vault's and the preferences. Each feature picks its own.
import { z } from 'zod';
import { repositoryPermissionsSchema } from '../../../shared/run/agent-use.ts';
import { repositorySettingsSchema } from '../../../shared/run/repository.ts';

export const isPostgresUrl = (store: string): boolean => /^postgres(ql)?:\/\//.test(store);

const STORE_RULE = 'must be "sqlite", "fs" or a postgres:// URL';

const agentSchema = z.object({
  command: z.string().min(1),
  args: z.array(z.string()).optional(),
  env: z.record(z.string(), z.string()).optional(),
});

export const configSchema = z.object({
  store: z
    .string(STORE_RULE)
    .trim()
    .refine((store) => ['', 'sqlite', 'fs'].includes(store) || isPostgresUrl(store), STORE_RULE)
    .nullish(),
  agents: z.record(z.string(), agentSchema).optional(),
  default_agent: z.string().optional(),
  trusted_folders: z.array(z.string().min(1)).default([]),
  repositories: z.record(z.string(), repositorySettingsSchema.extend(repositoryPermissionsSchema.shape)).nullish(),
  repo_paths: z.record(z.string(), z.string().trim().min(1, 'must not be blank')).nullish(),
  osv_url: z.url({ protocol: /^https?$/ }).default('https://api.osv.dev'),
});
