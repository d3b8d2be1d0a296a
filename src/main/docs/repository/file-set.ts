// Which files belong to a project. The rules are git's for `.gitignore`, with or without git.
import fs from 'node:fs';
import path from 'node:path';
import ignore, { type Ignore } from 'ignore';
import type { Warning } from '../../../shared/docs/facts.ts';
import { pluralize } from '../../../shared/format-text.ts';
import { splitLines } from '../../../shared/markdown.ts';
import { originalFs } from '../../platform/files/original-fs.ts';
import { errnoOf, ignoreMissing, readText } from '../../platform/files/read.ts';
import { byCodePoint } from '../lists.ts';
import { LARGEST_FILE } from '../project.ts';
import { MANIFESTS } from './manifest.ts';

const MOST_PATTERNS = 10_000;
const LONGEST_PATTERN = 1000;
const MOST_GLOBSTARS = 4;

const NEVER = new Set(['.git', 'node_modules', '__pycache__', '.venv', 'venv', '.next']);
const BUILT = new Set(['dist', 'build', 'out', 'coverage', 'vendor']);

export interface ProjectFile {
  path: string;
  stats: fs.Stats;
}

export const unreadable = (error: unknown): string => `cannot be read (${errnoOf(error) ?? 'unknown error'})`;

export const tooLarge = (limit = LARGEST_FILE): string => `is left out, being over ${limit.toLocaleString('en')} bytes`;

/** Each becomes a regular expression, which a long one would overflow and each `**` makes slower by a power. */
function patternsIn(text: string, file: string, warn: (warning: Warning) => void): string[] {
  const all = splitLines(text).filter((line) => line.trim() && !line.startsWith('#'));
  const usable = all
    .slice(0, MOST_PATTERNS)
    .filter((line) => line.length <= LONGEST_PATTERN && line.split('**/').length <= MOST_GLOBSTARS + 1);
  if (usable.length < all.length) {
    const limit = `${pluralize(MOST_PATTERNS, 'pattern')}, each of ${pluralize(LONGEST_PATTERN, 'character')} and ${MOST_GLOBSTARS} \`**/\``;
    warn({ file, problem: `is only partly applied, being over the limit of ${limit}` });
  }
  return usable;
}

/** A line of the `.gitignore` in `folder`, as the root's would put it. One list lets a deeper line undo a higher. */
function rooted(line: string, folder: string): string {
  if (!folder) return line;
  const [, not, pattern = ''] = /^(!?)(.*)/.exec(line) ?? [];
  const isAnchored = pattern.trimEnd().slice(0, -1).includes('/');
  return `${not}/${folder.replace(/[\\*?[\]]/g, '\\$&')}${isAnchored ? '' : '**/'}${pattern.replace(/^\//, '')}`;
}

class Folder {
  readonly entries: fs.Dirent[];
  private readonly rules?: Ignore;
  private readonly holdsBuilds: boolean;

  /** `prefix` is empty for the root, and else ends in a slash. */
  constructor(
    private readonly root: string,
    readonly prefix: string,
    private readonly warn: (warning: Warning) => void,
    outerRules?: Ignore,
  ) {
    const attempt = <T>(name: string, read: (absolute: string) => T) => {
      try {
        return ignoreMissing(() => read(path.join(root, prefix, name)));
      } catch (error) {
        warn({ file: path.posix.join('.', prefix, name).replace(/\/$/, ''), problem: unreadable(error) });
        return undefined;
      }
    };
    this.entries = attempt('', (folder) => fs.readdirSync(folder, { withFileTypes: true })) ?? [];
    this.holdsBuilds = !prefix || this.entries.some(({ name }) => MANIFESTS.has(name));
    const hasRules = this.entries.some((entry) => entry.name === '.gitignore' && entry.isFile());
    const own = hasRules && attempt('.gitignore', (file) => readText(file, LARGEST_FILE));
    this.rules = own
      ? ignore({ ignorecase: false, allowRelativePaths: true })
          .add(outerRules ?? [])
          .add(patternsIn(own, `${prefix}.gitignore`, warn).map((line) => rooted(line, prefix)))
      : outerRules;
  }

  keepsFile(name: string): boolean {
    // In a worktree or a submodule, `.git` is a file.
    return name !== '.git' && !this.rules?.ignores(this.prefix + name);
  }

  /** Undefined for a folder that is left out. */
  enter(name: string): Folder | undefined {
    const inner = `${this.prefix}${name}/`;
    const isOut = NEVER.has(name) || (this.holdsBuilds && BUILT.has(name)) || inner === 'coderef/';
    return isOut || this.rules?.ignores(inner) ? undefined : new Folder(this.root, inner, this.warn, this.rules);
  }
}

export interface Limits {
  skipFolders?: readonly string[];
  largestFile?: number;
  /** A folder to list as well, though the rules leave it out. */
  alsoIn?: string;
}

/** The file set, by path. */
export function listFiles(root: string, warn: (warning: Warning) => void, limits: Limits = {}): ProjectFile[] {
  const { skipFolders = [], largestFile = LARGEST_FILE, alsoIn } = limits;
  const skipped = new Set(skipFolders.map((name) => path.posix.normalize(name).replace(/\/$/, '')));
  const files: ProjectFile[] = [];

  function add(file: string): void {
    try {
      const stats = originalFs.lstatSync(`${root}/${file}`);
      if (stats.size <= largestFile) files.push({ path: file, stats });
      else warn({ file, problem: tooLarge(largestFile) });
    } catch (error) {
      warn({ file, problem: unreadable(error) });
    }
  }

  const pending = [new Folder(root, '', warn)];
  const extra = alsoIn && path.join(root, alsoIn);
  if (extra && fs.existsSync(extra) && fs.realpathSync.native(extra) === extra)
    pending.push(new Folder(root, `${alsoIn}/`, warn));
  for (let folder = pending.pop(); folder; folder = pending.pop()) {
    for (const entry of folder.entries) {
      const { name } = entry;
      if (entry.isFile() && folder.keepsFile(name)) add(folder.prefix + name);
      const inner =
        entry.isDirectory() && !skipped.has(name) && !skipped.has(folder.prefix + name) && folder.enter(name);
      if (inner) pending.push(inner);
    }
  }
  return files.sort((a, b) => byCodePoint(a.path, b.path));
}

/** Tells whether a path would be in the file set, without walking the project. The file need not exist. */
export function fileSetRule(root: string): (file: string) => boolean {
  const folders = new Map<string, Folder | undefined>([['.', new Folder(root, '', () => {})]]);
  function folderAt(folder: string): Folder | undefined {
    if (!folders.has(folder))
      folders.set(folder, folderAt(path.posix.dirname(folder))?.enter(path.posix.basename(folder)));
    return folders.get(folder);
  }
  return (file) => folderAt(path.posix.dirname(file))?.keepsFile(path.posix.basename(file)) ?? false;
}
