// Which files belong to a project. The rules are git's for `.gitignore`, with or without git.
import fs from 'node:fs';
import path from 'node:path';
import ignore, { type Ignore } from 'ignore';
import type { FileWarning } from '../../../shared/docs/facts.ts';
import { pluralize } from '../../../shared/format-text.ts';
import { splitLines } from '../../../shared/markdown.ts';
import { originalFs } from '../../platform/files/original-fs.ts';
import { errnoOf, ignoreMissing, readText } from '../../platform/files/read.ts';
import { byCodePoint } from '../data/sorting.ts';
import { MAX_FILE_BYTES } from '../project/project-directory.ts';
import { MANIFEST_PARSERS } from './manifest.ts';

const MAX_PATTERNS = 10_000;
const MAX_PATTERN_LENGTH = 1000;
const MAX_GLOBSTARS = 4;

const ALWAYS_SKIPPED = new Set(['.git', 'node_modules', '__pycache__', '.venv', 'venv', '.next']);
const BUILD_FOLDERS = new Set(['dist', 'build', 'out', 'coverage', 'vendor']);

export interface RepositoryFile {
  path: string;
  stats: fs.Stats;
}

export const describeReadError = (error: unknown): string => `cannot be read (${errnoOf(error) ?? 'unknown error'})`;

export const describeTooLarge = (limit = MAX_FILE_BYTES): string =>
  `is left out, being over ${limit.toLocaleString('en')} bytes`;

/** Each pattern becomes a regular expression. A long one would overflow, and every `**` multiplies its running time. */
function parseGitignore(text: string, file: string, warn: (warning: FileWarning) => void): string[] {
  const all = splitLines(text).filter((line) => line.trim() && !line.startsWith('#'));
  const usable = all
    .slice(0, MAX_PATTERNS)
    .filter((line) => line.length <= MAX_PATTERN_LENGTH && line.split('**/').length <= MAX_GLOBSTARS + 1);
  if (usable.length < all.length) {
    const limit = `${pluralize(MAX_PATTERNS, 'pattern')}, each of ${pluralize(MAX_PATTERN_LENGTH, 'character')} and ${MAX_GLOBSTARS} \`**/\``;
    warn({ file, problem: `is only partly applied, being over the limit of ${limit}` });
  }
  return usable;
}

/**
 * Rewrites a line of the `.gitignore` in `folder` relative to the root. With all lines in one list, a deeper one can
 * override a higher one.
 */
function toRootPattern(line: string, folder: string): string {
  if (!folder) return line;
  const [, not, pattern = ''] = /^(!?)(.*)/.exec(line) ?? [];
  const isAnchored = pattern.trimEnd().slice(0, -1).includes('/');
  return `${not}/${folder.replace(/[\\*?[\]]/g, '\\$&')}${isAnchored ? '' : '**/'}${pattern.replace(/^\//, '')}`;
}

class Folder {
  readonly entries: fs.Dirent[];
  private readonly rules?: Ignore;
  private readonly isPackageRoot: boolean;

  /** `prefix` is empty for the root, and else ends in a slash. */
  constructor(
    private readonly root: string,
    readonly prefix: string,
    private readonly warn: (warning: FileWarning) => void,
    outerRules?: Ignore,
  ) {
    const attempt = <T>(name: string, read: (absolute: string) => T) => {
      try {
        return ignoreMissing(() => read(path.join(root, prefix, name)));
      } catch (error) {
        warn({ file: path.posix.join('.', prefix, name).replace(/\/$/, ''), problem: describeReadError(error) });
        return undefined;
      }
    };
    this.entries = attempt('', (folder) => fs.readdirSync(folder, { withFileTypes: true })) ?? [];
    this.isPackageRoot = !prefix || this.entries.some(({ name }) => MANIFEST_PARSERS.has(name));
    const hasRules = this.entries.some((entry) => entry.name === '.gitignore' && entry.isFile());
    const gitignore = hasRules && attempt('.gitignore', (file) => readText(file, MAX_FILE_BYTES));
    this.rules = gitignore
      ? ignore({ ignorecase: false, allowRelativePaths: true })
          .add(outerRules ?? [])
          .add(parseGitignore(gitignore, `${prefix}.gitignore`, warn).map((line) => toRootPattern(line, prefix)))
      : outerRules;
  }

  includesFile(name: string): boolean {
    // In a worktree or a submodule, `.git` is a file.
    return name !== '.git' && !this.rules?.ignores(this.prefix + name);
  }

  /** Undefined for a folder that is left out. */
  enter(name: string): Folder | undefined {
    const inner = `${this.prefix}${name}/`;
    const isSkipped =
      ALWAYS_SKIPPED.has(name) || (this.isPackageRoot && BUILD_FOLDERS.has(name)) || inner === 'coderef/';
    return isSkipped || this.rules?.ignores(inner) ? undefined : new Folder(this.root, inner, this.warn, this.rules);
  }
}

export interface FileSetOptions {
  skipFolders?: readonly string[];
  maxFileBytes?: number;
  /** A folder to list as well, though the rules leave it out. */
  extraFolder?: string;
}

/** The project's files, sorted by path. */
export function listFiles(
  root: string,
  warn: (warning: FileWarning) => void,
  options: FileSetOptions = {},
): RepositoryFile[] {
  const { skipFolders = [], maxFileBytes = MAX_FILE_BYTES, extraFolder } = options;
  const skipped = new Set(skipFolders.map((name) => path.posix.normalize(name).replace(/\/$/, '')));
  const files: RepositoryFile[] = [];

  function add(file: string): void {
    try {
      const stats = originalFs.lstatSync(`${root}/${file}`);
      if (stats.size <= maxFileBytes) files.push({ path: file, stats });
      else warn({ file, problem: describeTooLarge(maxFileBytes) });
    } catch (error) {
      warn({ file, problem: describeReadError(error) });
    }
  }

  const pending = [new Folder(root, '', warn)];
  const extra = extraFolder && path.join(root, extraFolder);
  if (extra && fs.existsSync(extra) && fs.realpathSync.native(extra) === extra)
    pending.push(new Folder(root, `${extraFolder}/`, warn));
  for (let folder = pending.pop(); folder; folder = pending.pop()) {
    for (const entry of folder.entries) {
      const { name } = entry;
      if (entry.isFile() && folder.includesFile(name)) add(folder.prefix + name);
      const inner =
        entry.isDirectory() && !skipped.has(name) && !skipped.has(folder.prefix + name) && folder.enter(name);
      if (inner) pending.push(inner);
    }
  }
  return files.sort((a, b) => byCodePoint(a.path, b.path));
}

/** Returns a test of whether `listFiles` would include a path, without walking the project. The file need not exist. */
export function createFileSetFilter(root: string): (file: string) => boolean {
  const folders = new Map<string, Folder | undefined>([['.', new Folder(root, '', () => {})]]);
  function getFolder(folder: string): Folder | undefined {
    if (!folders.has(folder))
      folders.set(folder, getFolder(path.posix.dirname(folder))?.enter(path.posix.basename(folder)));
    return folders.get(folder);
  }
  return (file) => getFolder(path.posix.dirname(file))?.includesFile(path.posix.basename(file)) ?? false;
}
