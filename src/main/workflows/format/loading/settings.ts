import { z } from 'zod';
import { TarmacError } from '../../../../shared/errors.ts';
import { describeIssues, plainMessages } from '../../../../shared/issues.ts';
import { MAX_FILE_BYTES } from '../../../../shared/run/limits.ts';
import { readUtf8 } from '../../../platform/files/read.ts';
import { withUpperCasePath } from '../../../platform/system/windows-env.ts';
import { findUnknownKeys } from '../syntax/unknown-keys.ts';
import { parseYaml, type YamlPath } from '../syntax/yaml.ts';

const modelChoice = () =>
  z.object({
    provider: z.string().optional(),
    model: z.string().optional(),
    effort: z.string().optional(),
  });

// Built only if there is a file, which most runs lack. A key whose entries are all commented out reads as null.
const fileSchema = () =>
  z.object({
    assistant: z.string().nullish(),
    defaultAssistant: z.string().nullish(),
    env: z
      .record(
        z.string().regex(/^[^=\0]+$/),
        z.union([z.string(), z.boolean(), z.null()], 'must be text').transform((value) => String(value ?? '')),
      )
      .nullish(),
    docs: z.object({ path: z.string().nullish() }).nullish(),
    commands: z.object({ folder: z.string().nullish() }).nullish(),
    worktree: z.object({ baseBranch: z.string().nullish(), copyFiles: z.array(z.string()).nullish() }).nullish(),
    tiers: z.record(z.string(), modelChoice()).nullish(),
    aliases: z.record(z.string(), modelChoice()).nullish(),
  });

export interface ModelChoice {
  provider?: string;
  model?: string;
  effort?: string;
}

/** What Tarmac reads of Archon's `config.yaml` files. */
export interface WorkflowSettings {
  assistant?: string;
  env?: Record<string, string>;
  docsPath?: string;
  commandsFolder?: string;
  baseBranch?: string;
  copyFiles?: string[];
  tiers?: Record<string, ModelChoice>;
  aliases?: Record<string, ModelChoice>;
  warnings?: string[];
}

const KNOWN_KEYS = /^(defaultAssistant|env|docs|commands|worktree|baseBranch|copyFiles|tiers|aliases)$/i;

/** Archon has many keys that Tarmac ignores, so only a misspelling of one that it reads gets a warning. */
const isMisspelt = (path: YamlPath) => KNOWN_KEYS.test(String(path.at(-1)).replace(/[_-]/g, ''));

/** A later file wins, key by key. */
export function readWorkflowSettings(files: readonly string[]): WorkflowSettings {
  let settings: WorkflowSettings = {};
  for (const file of files) {
    const source = readUtf8(file, MAX_FILE_BYTES);
    if (source === undefined) continue;
    // No setting is a number, and `1.10` or `01234` must reach a process as it was written.
    const { value, locate } = parseYaml(source, file, { numbersAsText: true });
    const schema = fileSchema();
    const { data, error } = schema.safeParse(value ?? {}, plainMessages);
    if (error) throw new TarmacError('bad_config', `${locate(error.issues[0]?.path ?? [])}: ${describeIssues(error)}`);
    const misspelt = [...findUnknownKeys(schema, value)].filter(isMisspelt);
    const warnings = misspelt.map(
      (path) => `${locate(path)}: ${path.join('.')} is ignored. Check its spelling and its place`,
    );
    settings = {
      warnings: [...(settings.warnings ?? []), ...warnings],
      assistant: data.assistant ?? data.defaultAssistant ?? settings.assistant,
      env: { ...settings.env, ...withUpperCasePath(data.env ?? {}) },
      docsPath: data.docs?.path ?? settings.docsPath,
      commandsFolder: data.commands?.folder ?? settings.commandsFolder,
      baseBranch: data.worktree?.baseBranch ?? settings.baseBranch,
      copyFiles: data.worktree?.copyFiles ?? settings.copyFiles,
      tiers: { ...settings.tiers, ...data.tiers },
      aliases: { ...settings.aliases, ...data.aliases },
    };
  }
  return settings;
}
