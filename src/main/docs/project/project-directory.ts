import { randomUUID } from 'node:crypto';
import fs from 'node:fs';
import path, { posix } from 'node:path';
import { localDay } from '../../../shared/days.ts';
import { TarmacError } from '../../../shared/errors.ts';
import { MB } from '../../../shared/limits.ts';
import { retryRefusedRename, stageFile, tempPathBeside } from '../../platform/files/atomic-file.ts';
import { originalFs } from '../../platform/files/original-fs.ts';
import { errnoOf, ignoreMissing, isInside } from '../../platform/files/read.ts';

/** The limit for source files, plans and rule files. */
export const MAX_FILE_BYTES = 10 * MB;
/** The limit for the files that the tools write, which grow with the project. */
export const MAX_WRITTEN_FILE_BYTES = 50 * MB;
const MAX_SYMLINKS = 40;

/** Cuts an argument to a length that an error message can repeat. */
export const shortenForMessage = (text: string): string => (text.length > 200 ? `${text.slice(0, 199)}…` : text);

/** `YYYY-MM-DD-HHMMSS`, by the local clock. */
export const formatTimestamp = (now: Date): string =>
  `${localDay(now)}-${now.toTimeString().slice(0, 8).replaceAll(':', '')}`;

/** Like `realpath`, but the file need not exist. A dangling link resolves to its target. */
function resolveLinks(file: string, links = 0): string {
  const real = ignoreMissing(() => originalFs.realpathSync.native(file));
  if (real || path.dirname(file) === file) return real ?? file;
  const folder = resolveLinks(path.dirname(file), links);
  const candidate = path.join(folder, path.basename(file));
  const isLink = links < MAX_SYMLINKS && ignoreMissing(() => fs.lstatSync(candidate))?.isSymbolicLink();
  return isLink ? resolveLinks(path.resolve(folder, fs.readlinkSync(candidate)), links + 1) : candidate;
}

/** Like `resolveLinks`, but undefined if the system rejects the text as a path. */
function tryResolveLinks(file: string): string | undefined {
  try {
    return resolveLinks(file);
  } catch (error) {
    if (['ENAMETOOLONG', 'ELOOP', 'ERR_INVALID_ARG_VALUE'].includes(String(errnoOf(error)))) return undefined;
    throw error;
  }
}

/** A project's folder. Paths are relative to it and use `/`. No method reads or writes outside it. */
export class ProjectDirectory {
  readonly root: string;
  readonly name: string;

  constructor(inputPath: string) {
    const invalidPath = (problem: string) =>
      new TarmacError(
        'invalid_input',
        `project_path ${problem}: ${shortenForMessage(inputPath)}`,
        'Give the absolute path of a folder that exists.',
      );
    if (!path.isAbsolute(inputPath)) throw invalidPath('is not absolute');
    const root = tryResolveLinks(inputPath);
    if (!root || !ignoreMissing(() => fs.statSync(root))?.isDirectory()) throw invalidPath('is not a folder');
    this.root = root;
    this.name = path.basename(root);
  }

  /** The path relative to the project, with links resolved. Undefined if it is outside the project. */
  toRelative(inputPath: string): string | undefined {
    const real = tryResolveLinks(path.resolve(this.root, inputPath));
    if (!real || !isInside(this.root, real)) return undefined;
    return path.relative(this.root, real).replaceAll(path.sep, '/') || '.';
  }

  /** Like `toRelative`, but throws an error that names the tool's `argument`. */
  requireInside(inputPath: string, argument: string): string {
    const file = this.toRelative(inputPath);
    if (file) return file;
    throw new TarmacError(
      'invalid_input',
      `${argument} does not lead to a place inside the project: ${shortenForMessage(inputPath)}`,
      'Give a path inside the project, with no symbolic link that leaves it.',
    );
  }

  private toAbsolute(file: string): string {
    return path.join(this.root, this.requireInside(file, 'A path below project_path'));
  }

  stat(file: string): fs.Stats | undefined {
    const found = this.toRelative(file);
    return found === undefined ? undefined : ignoreMissing(() => originalFs.statSync(path.join(this.root, found)));
  }

  /** The names in a folder; none if it is missing. */
  list(folder: string): string[] {
    return this.stat(folder)?.isDirectory() ? fs.readdirSync(this.toAbsolute(folder)) : [];
  }

  /**
   * `file` in the letter case that the project uses, such as `Readme.md`. On macOS, two spellings would be the same
   * file.
   */
  matchCase(file: string): string {
    if (this.stat(file)) return file;
    const [folder, name] = [posix.dirname(file), posix.basename(file).toLowerCase()];
    const found = this.list(folder).find((entry) => entry.toLowerCase() === name);
    return found ? posix.join(folder, found) : file;
  }

  read(file: string, limit = MAX_WRITTEN_FILE_BYTES): Buffer | undefined {
    const absolute = this.toAbsolute(file);
    const stats = ignoreMissing(() => originalFs.statSync(absolute));
    if (!stats) return undefined;
    // Opening a named pipe would wait for ever.
    if (!stats.isFile()) throw new TarmacError('io_error', `${shortenForMessage(file)} is not a file`);
    if (stats.size > limit)
      throw new TarmacError(
        'io_error',
        `${shortenForMessage(file)} is over the limit of ${limit / MB} MB`,
        'Make it smaller.',
      );
    return originalFs.readFileSync(absolute);
  }

  /** A file that stands where `file` needs a folder. */
  private findBlockingFile(file: string): string | undefined {
    const folder = posix.dirname(file);
    const stats = this.stat(folder);
    if (stats) return stats.isDirectory() ? undefined : folder;
    return folder === file ? undefined : this.findBlockingFile(folder);
  }

  /** Writes all files under temporary names before it renames any, so a refusal or a full disk changes nothing. */
  async write(files: Record<string, string | Uint8Array>): Promise<void> {
    const steps = Object.entries(files).map(([file, content]) => {
      const target = this.toAbsolute(file);
      if (path.relative(this.root, target).toLowerCase().split(path.sep).includes('.git'))
        throw new TarmacError(
          'invalid_input',
          `${shortenForMessage(file)} leads into .git`,
          'Write outside the files of git.',
        );
      const old = ignoreMissing(() => fs.statSync(target));
      if (old && !old.isFile()) throw new TarmacError('io_error', `${shortenForMessage(file)} is not a file`);
      const obstacle = old ? undefined : this.findBlockingFile(file);
      if (obstacle)
        throw new TarmacError('io_error', `${shortenForMessage(obstacle)} is not a folder`, 'Choose another path.');
      // A rename would replace even a read-only file.
      if (old) fs.accessSync(target, fs.constants.W_OK);
      // The name is random, since a repository could hold a link under a predictable one.
      return { target, content, old, temp: tempPathBeside(target, randomUUID()) };
    });
    try {
      for (const { temp, content, old } of steps) stageFile(temp, content, old);
      for (const { temp, target } of steps) await retryRefusedRename(() => fs.renameSync(temp, target));
    } catch (error) {
      for (const { temp } of steps) if (fs.existsSync(temp)) fs.unlinkSync(temp);
      throw error;
    }
  }

  /**
   * Replaces an inventory or an analysis. If `file` is a link, its target must also be a file that Tarmac generated.
   */
  async writeGeneratedJson(file: string, text: string): Promise<void> {
    const target = this.toRelative(file);
    if (target !== file && this.read(file)?.includes('"generated_at"') === false) {
      const problem = `${file} leads by a link to ${shortenForMessage(String(target))}, which Tarmac did not write`;
      throw new TarmacError('invalid_input', problem, 'Remove the link.');
    }
    await this.write({ [file]: text });
  }

  /** Saves a report as `<stem>.md`, adding `-2`, `-3` and so on if that exists. Returns its path. */
  async writeReport(stem: string, text: string): Promise<string> {
    let file = `${stem}.md`;
    for (let count = 2; this.stat(file); count++) file = `${stem}-${count}.md`;
    await this.write({ [file]: text });
    return file;
  }
}
