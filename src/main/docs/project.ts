import { randomUUID } from 'node:crypto';
import fs from 'node:fs';
import path, { posix } from 'node:path';
import { localDay } from '../../shared/days.ts';
import { TarmacError } from '../../shared/errors.ts';
import { MB } from '../../shared/limits.ts';
import { retryRefusedRename, stageFile, tempPathBeside } from '../platform/files/atomic-file.ts';
import { originalFs } from '../platform/files/original-fs.ts';
import { errnoOf, ignoreMissing, isInside } from '../platform/files/read.ts';

/** Of the files that are measured, and of plans and rule files. */
export const LARGEST_FILE = 10 * MB;
/** Of the files that tools write, which grow with the project. */
export const LARGEST_WRITTEN_FILE = 50 * MB;
const MOST_LINKS = 40;

/** As much of an argument as a message may repeat. */
export const quoted = (text: string): string => (text.length > 200 ? `${text.slice(0, 199)}…` : text);

/** `YYYY-MM-DD-HHMMSS`, by the local clock. */
export const timeStamp = (now: Date): string =>
  `${localDay(now)}-${now.toTimeString().slice(0, 8).replaceAll(':', '')}`;

/** Where a path leads, or would once it exists. A link to nothing leads where it points. */
function destination(file: string, links = 0): string {
  const real = ignoreMissing(() => originalFs.realpathSync.native(file));
  if (real || path.dirname(file) === file) return real ?? file;
  const folder = destination(path.dirname(file), links);
  const here = path.join(folder, path.basename(file));
  const isLink = links < MOST_LINKS && ignoreMissing(() => fs.lstatSync(here))?.isSymbolicLink();
  return isLink ? destination(path.resolve(folder, fs.readlinkSync(here)), links + 1) : here;
}

/** `destination`, or undefined for a text that the system does not take as a path. */
function destinationIfPath(file: string): string | undefined {
  try {
    return destination(file);
  } catch (error) {
    if (['ENAMETOOLONG', 'ELOOP', 'ERR_INVALID_ARG_VALUE'].includes(String(errnoOf(error)))) return undefined;
    throw error;
  }
}

/** A project's folder. Its files are named relative to it, with `/`, and none is reached outside it. */
export class Project {
  readonly root: string;
  readonly name: string;

  constructor(given: string) {
    const refuse = (problem: string) =>
      new TarmacError(
        'invalid_input',
        `project_path ${problem}: ${quoted(given)}`,
        'Give the absolute path of a folder that exists.',
      );
    if (!path.isAbsolute(given)) throw refuse('is not absolute');
    const root = destinationIfPath(given);
    if (!root || !ignoreMissing(() => fs.statSync(root))?.isDirectory()) throw refuse('is not a folder');
    this.root = root;
    this.name = path.basename(root);
  }

  /** The project's name for a path, once links are followed; undefined if it leads elsewhere. */
  locate(given: string): string | undefined {
    const real = destinationIfPath(path.resolve(this.root, given));
    if (!real || !isInside(this.root, real)) return undefined;
    return path.relative(this.root, real).replaceAll(path.sep, '/') || '.';
  }

  /** `locate` for the argument called `argument`. */
  inside(given: string, argument: string): string {
    const file = this.locate(given);
    if (file) return file;
    throw new TarmacError(
      'invalid_input',
      `${argument} does not lead to a place inside the project: ${quoted(given)}`,
      'Give a path inside the project, with no symbolic link that leaves it.',
    );
  }

  private absolute(file: string): string {
    return path.join(this.root, this.inside(file, 'A path below project_path'));
  }

  stat(file: string): fs.Stats | undefined {
    const found = this.locate(file);
    return found === undefined ? undefined : ignoreMissing(() => originalFs.statSync(path.join(this.root, found)));
  }

  /** The names in a folder; none if it is missing. */
  list(folder: string): string[] {
    return this.stat(folder)?.isDirectory() ? fs.readdirSync(this.absolute(folder)) : [];
  }

  /** `file` as the project spells it, such as `Readme.md`. Two names that differ only in case cannot share a Mac's disk. */
  spelled(file: string): string {
    if (this.stat(file)) return file;
    const [folder, name] = [posix.dirname(file), posix.basename(file).toLowerCase()];
    const found = this.list(folder).find((each) => each.toLowerCase() === name);
    return found ? posix.join(folder, found) : file;
  }

  read(file: string, limit = LARGEST_WRITTEN_FILE): Buffer | undefined {
    const absolute = this.absolute(file);
    const stats = ignoreMissing(() => originalFs.statSync(absolute));
    if (!stats) return undefined;
    // Opening a named pipe would wait for ever.
    if (!stats.isFile()) throw new TarmacError('io_error', `${quoted(file)} is not a file`);
    if (stats.size > limit)
      throw new TarmacError('io_error', `${quoted(file)} is over the limit of ${limit / MB} MB`, 'Make it smaller.');
    return originalFs.readFileSync(absolute);
  }

  /** A file that stands where `file` needs a folder. */
  private fileAbove(file: string): string | undefined {
    const folder = posix.dirname(file);
    const stats = this.stat(folder);
    if (stats) return stats.isDirectory() ? undefined : folder;
    return folder === file ? undefined : this.fileAbove(folder);
  }

  /** Every file is on the disk before the first is put in its place, so a refusal or a full disk changes none. */
  async write(files: Record<string, string | Uint8Array>): Promise<void> {
    const steps = Object.entries(files).map(([file, content]) => {
      const target = this.absolute(file);
      if (path.relative(this.root, target).toLowerCase().split(path.sep).includes('.git'))
        throw new TarmacError('invalid_input', `${quoted(file)} leads into .git`, 'Write outside the files of git.');
      const old = ignoreMissing(() => fs.statSync(target));
      if (old && !old.isFile()) throw new TarmacError('io_error', `${quoted(file)} is not a file`);
      const obstacle = old ? undefined : this.fileAbove(file);
      if (obstacle) throw new TarmacError('io_error', `${quoted(obstacle)} is not a folder`, 'Choose another path.');
      // A rename would get past a file's own protection.
      if (old) fs.accessSync(target, fs.constants.W_OK);
      // A repository could hold a link under any name that can be foreseen.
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

  /** Replaces an inventory or an analysis. Through a link it replaces only an earlier one, and no file of a person's. */
  async writeMeasurement(file: string, text: string): Promise<void> {
    const target = this.locate(file);
    if (target !== file && this.read(file)?.includes('"generated_at"') === false) {
      const problem = `${file} leads by a link to ${quoted(String(target))}, which Tarmac did not write`;
      throw new TarmacError('invalid_input', problem, 'Remove the link.');
    }
    await this.write({ [file]: text });
  }

  /** Saves a report as `<stem>.md`, or with `-2`, `-3` if that is taken. Gives its path. */
  async writeReport(stem: string, text: string): Promise<string> {
    let file = `${stem}.md`;
    for (let count = 2; this.stat(file); count++) file = `${stem}-${count}.md`;
    await this.write({ [file]: text });
    return file;
  }
}
