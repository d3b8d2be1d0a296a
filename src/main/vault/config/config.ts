import path from 'node:path';
import { z } from 'zod';
import { TarmacError } from '../../../shared/errors.ts';
import { describeIssues, plainMessages } from '../../../shared/issues.ts';
import type { ConfigProblem } from '../../../shared/operations/recovery.ts';
import type { Area } from '../../../shared/vault/project.ts';
import { foldCase } from '../../../shared/vault/text.ts';
import {
  BAD_VALUE_ADVICE,
  type ConfigObject,
  configFile,
  readConfigFile,
  readOwnConfig,
} from '../../platform/config/config.ts';
import { readPreferences } from '../../platform/config/preferences.ts';
import { isFolder, isInside } from '../../platform/files/read.ts';
import type { Clock } from '../../platform/system/clock.ts';
import type { Home } from '../../platform/system/home.ts';
import { expandTilde } from '../../platform/system/home.ts';

export interface VaultOptions {
  home: Home;
  clock: Clock;
  /** Stands in for `$EXECUTION_SYSTEM_MCP_CONFIG`. Null ignores that variable. */
  configFile?: string | null;
}

export interface VaultConfig {
  root: string;
  /** The execution-system folder. */
  dir: string;
  /** Those that are valid. */
  areas: Area[];
  /** The lists need no areas, so a fault in them does not keep the vault from opening. */
  areasProblem?: { shown: ConfigProblem; refusal: string };
}

export const DEFAULT_DIR = 'docs/execution_system';

const REQUIRED_KEYS = ['execution_system_repo_path', 'areas'];

/** The longest that common file systems take: a whole path, and one name in it. */
const MAX_PATH_CHARS = 4096;
const MAX_NAME_CHARS = 255;

const isPath = (text: string) =>
  !text.includes('\0') &&
  text.length <= MAX_PATH_CHARS &&
  text.split(/[\\/]/).every((name) => name.length <= MAX_NAME_CHARS);

const pathSchema = z.string().trim().refine(isPath, 'is too long for a path, or holds a NUL');

const locationSchema = z.object({
  execution_system_repo_path: pathSchema.min(1, 'must not be blank'),
  execution_system_dir: pathSchema,
});

const areaSchema = z.object({
  name: z.string().trim().min(1, 'must not be blank'),
  kebab: pathSchema.regex(/^[^./\\][^/\\]*$/, 'must be the name of one folder'),
});

const areasSchema = z.object({ areas: z.array(areaSchema).min(1, 'must be non-empty') });

/** The files that the config can come from: the first choice, `execution-system-mcp`'s own, and Tarmac's settings. */
export function configFiles({ home, configFile: given }: VaultOptions) {
  const named = given === undefined ? home.env.EXECUTION_SYSTEM_MCP_CONFIG : given;
  return {
    first: named ? path.resolve(expandTilde(named, home.user)) : configFile(home),
    original: path.join(home.user, '.config', 'execution-system-mcp', 'config.json'),
    settings: configFile(home),
  };
}

export class NoVaultChosen extends TarmacError {
  constructor(message: string) {
    super('bad_config', message);
  }
}

const badConfig = (message: string) => new TarmacError('bad_config', message);
const hasVaultKeys = (config?: ConfigObject) => REQUIRED_KEYS.some((key) => config?.[key] !== undefined);

function readAreas(file: string, { areas }: ConfigObject): Pick<VaultConfig, 'areas' | 'areasProblem'> {
  const parsed = areasSchema.safeParse({ areas }, plainMessages);
  if (parsed.success) return parsed.data;
  const message = `Configuration error in ${file}: ${describeIssues(parsed.error)}`;
  const written: unknown[] = Array.isArray(areas) ? areas : [];
  // These two are worded as execution-system-mcp words them.
  const refusal =
    areas == null
      ? 'Configuration missing required field: areas'
      : Array.isArray(areas) && areas.length === 0
        ? 'Configuration error: areas must be non-empty'
        : message;
  return {
    areas: written.flatMap((area) => areaSchema.safeParse(area).data ?? []),
    areasProblem: { shown: { file, key: 'areas', message, advice: BAD_VALUE_ADVICE }, refusal },
  };
}

/** Read afresh each time, so that an edit applies from the next call. */
export function loadConfig(options: VaultOptions): VaultConfig {
  const { first, original, settings } = configFiles(options);
  const ownSettings = readOwnConfig(options.home);
  const preferred = first === settings ? ownSettings : readConfigFile(first);
  const inherited = hasVaultKeys(preferred) ? undefined : readConfigFile(original);
  const [file, config] = inherited ? [original, inherited] : [first, preferred];
  if (!config) throw new NoVaultChosen(`Configuration file not found: ${first}`);

  if (config.execution_system_repo_path == null)
    throw new NoVaultChosen('Configuration missing required field: execution_system_repo_path');
  const execution_system_dir = config.execution_system_dir ?? ownSettings?.execution_system_dir ?? DEFAULT_DIR;
  const parsed = locationSchema.safeParse({ ...config, execution_system_dir }, plainMessages);
  if (!parsed.success) throw badConfig(`Configuration error in ${file}: ${describeIssues(parsed.error)}`);
  const { execution_system_repo_path: repo, execution_system_dir: inner } = parsed.data;

  const root = path.resolve(path.dirname(file), expandTilde(repo, options.home.user));
  const dir = path.resolve(root, inner);
  if (!isInside(root, dir))
    throw badConfig(`Configuration error in ${file}: execution_system_dir '${inner}' is outside ${root}`);
  return { root, dir, ...readAreas(file, config) };
}

/** For what would go wrong if some areas were left out. */
export function assertValidAreas(config: VaultConfig): VaultConfig {
  if (config.areasProblem) throw new TarmacError('bad_config', config.areasProblem.refusal, BAD_VALUE_ADVICE);
  return config;
}

/** Undefined while the config is missing or bad. */
export function tryLoadConfig(options: VaultOptions): VaultConfig | undefined {
  try {
    return loadConfig(options);
  } catch {
    return undefined;
  }
}

/** After how many days a project or a list is due for review. */
export const readReviewDays = ({ home }: VaultOptions): number => readPreferences(home).review_interval_days;

export function assertFolderExists(folder: string): void {
  if (isFolder(folder)) return;
  throw new TarmacError(
    'unavailable',
    `The vault's folder ${folder} does not exist. If it was moved, point to it with \`tarmac init DIR\`; if it is on a drive, mount that.`,
  );
}

export function requireArea(config: VaultConfig, name: string): Area {
  const { areas } = config;
  const area = areas.find((candidate) => foldCase(candidate.name) === foldCase(name.trim()));
  if (area) return area;
  assertValidAreas(config);
  throw new TarmacError(
    'invalid_input',
    `Invalid area '${name}'. Valid areas: ${areas.map((each) => each.name).join(', ')}`,
  );
}
