import path from 'node:path';
import { z } from 'zod';
import { TarmacError } from '../../shared/errors.ts';
import { describeIssues, plainMessages } from '../../shared/issues.ts';
import type { Area } from '../../shared/vault/project.ts';
import { USUAL_REVIEW_DAYS } from '../../shared/vault/starters.ts';
import { type ConfigObject, configFile, readConfigFile, readOwnConfig } from '../platform/config.ts';
import { isFolder, isInside } from '../platform/files.ts';
import { expandTilde } from '../platform/home.ts';
import { fold } from './format/text.ts';
import type { VaultOptions } from './types.ts';

export interface VaultConfig {
  root: string;
  /** The execution-system folder. */
  dir: string;
  areas: Area[];
}

export const DEFAULT_DIR = 'docs/execution_system';

const REQUIRED_KEYS = ['execution_system_repo_path', 'areas'];

const schema = z.object({
  execution_system_repo_path: z.string().trim().min(1, 'must not be blank'),
  execution_system_dir: z.string().trim(),
  areas: z.array(
    z.object({
      name: z.string().trim().min(1, 'must not be blank'),
      kebab: z
        .string()
        .trim()
        .regex(/^[^./\\][^/\\]*$/, 'must be the name of one folder'),
    }),
  ),
});

/** The files that the config can come from: the first choice, `execution-system-mcp`'s own, and Tarmac's settings. */
export function configFiles({ home, configFile: given }: VaultOptions) {
  const named = given === undefined ? home.env.EXECUTION_SYSTEM_MCP_CONFIG : given;
  return {
    first: named ? path.resolve(expandTilde(named, home.user)) : configFile(home),
    original: path.join(home.user, '.config', 'execution-system-mcp', 'config.json'),
    settings: configFile(home),
  };
}

const badConfig = (message: string) => new TarmacError('bad_config', message);
const namesVault = (config?: ConfigObject) => REQUIRED_KEYS.some((key) => config?.[key] !== undefined);

/** Read afresh each time, so that an edit applies from the next call. */
export function loadConfig(options: VaultOptions): VaultConfig {
  const { first, original, settings } = configFiles(options);
  const ownSettings = readOwnConfig(options.home);
  const preferred = first === settings ? ownSettings : readConfigFile(first);
  const inherited = namesVault(preferred) ? undefined : readConfigFile(original);
  const [file, config] = inherited ? [original, inherited] : [first, preferred];
  if (!config) throw badConfig(`Configuration file not found: ${first}`);

  const missing = REQUIRED_KEYS.find((key) => config[key] == null);
  if (missing) throw badConfig(`Configuration missing required field: ${missing}`);
  const execution_system_dir = config.execution_system_dir ?? ownSettings?.execution_system_dir ?? DEFAULT_DIR;
  const parsed = schema.safeParse({ ...config, execution_system_dir }, plainMessages);
  if (!parsed.success) throw badConfig(`Configuration error in ${file}: ${describeIssues(parsed.error)}`);
  const { areas, execution_system_repo_path: repo, execution_system_dir: inner } = parsed.data;
  if (areas.length === 0) throw badConfig('Configuration error: areas must be non-empty');

  const root = path.resolve(path.dirname(file), expandTilde(repo, options.home.user));
  const dir = path.resolve(root, inner);
  if (!isInside(root, dir)) throw badConfig(`Configuration error: execution_system_dir '${inner}' is outside ${root}`);
  return { root, dir, areas };
}

/** Undefined while the config is missing or bad. */
export function usableConfig(options: VaultOptions): VaultConfig | undefined {
  try {
    return loadConfig(options);
  } catch {
    return undefined;
  }
}

/** After how many days a project or a list is due for review. */
export function reviewDays({ home }: VaultOptions): number {
  const days = readOwnConfig(home)?.review_interval_days;
  return typeof days === 'number' && days >= 1 ? Math.floor(days) : USUAL_REVIEW_DAYS;
}

export function requireFolder(folder: string): void {
  if (isFolder(folder)) return;
  throw new TarmacError(
    'unavailable',
    `The vault's folder ${folder} does not exist. If it was moved, point to it with \`tarmac init DIR\`; if it is on a drive, mount that.`,
  );
}

export function areaNamed({ areas }: VaultConfig, name: string): Area {
  const area = areas.find((candidate) => fold(candidate.name) === fold(name.trim()));
  if (area) return area;
  throw new TarmacError(
    'invalid_input',
    `Invalid area '${name}'. Valid areas: ${areas.map((one) => one.name).join(', ')}`,
  );
}
