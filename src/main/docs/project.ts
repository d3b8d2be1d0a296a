import { isUtf8 } from 'node:buffer';
import fs from 'node:fs';
import path from 'node:path';
import { localDay } from '../../shared/days.ts';
import { TarmacError } from '../../shared/errors.ts';
import { MB } from '../../shared/limits.ts';
import { stageFile, tempBeside } from '../platform/atomic-file.ts';
import { errnoOf, isInside, unlessMissing } from '../platform/files.ts';
import { parseJson } from './parsers/json.ts';
import { Unparsable } from './parsers/unparsable.ts';

const LARGEST_OWN_FILE = 100 * MB;
const MOST_LINKS = 40;

/** As much of an argument as a message may repeat. */
export const quoted = (text: string): string => (text.length > 200 ? `${text.slice(0, 199)}…` : text);

export const jsonText = (value: unknown): string => `${JSON.stringify(value, null, 2)}\n`;

/** `YYYY-MM-DD-HHMMSS`, by the local clock. */
export const timeStamp = (now: Date): string =>
  `${localDay(now)}-${now.toTimeString().slice(0, 8).replaceAll(':', '')}`;

/** Where a path leads, or would once it exists. A link to nothing leads where it points. */
function destination(file: string, links = 0): string {
  const real = unlessMissing(() => fs.realpathSync.native(file));
  if (real || path.dirname(file) === file) return real ?? file;
  const folder = destination(path.dirname(file), links);
  const here = path.join(folder, path.basename(file));
  const isLink = links < MOST_LINKS && unlessMissing(() => fs.lstatSync(here))?.isSymbolicLink();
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
    if (!root || !unlessMissing(() => fs.statSync(root))?.isDirectory()) throw refuse('is not a folder');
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
    return found === undefined ? undefined : unlessMissing(() => fs.statSync(path.join(this.root, found)));
  }

  /** The names in a folder; none if it is missing. */
  list(folder: string): string[] {
    return this.stat(folder)?.isDirectory() ? fs.readdirSync(this.absolute(folder)) : [];
  }

  read(file: string): Buffer | undefined {
    const absolute = this.absolute(file);
    const stats = unlessMissing(() => fs.statSync(absolute));
    if (!stats) return undefined;
    // Opening a named pipe would wait for ever.
    if (!stats.isFile()) throw new TarmacError('io_error', `${quoted(file)} is not a file`);
    if (stats.size > LARGEST_OWN_FILE)
      throw new TarmacError('io_error', `${quoted(file)} is over the limit of ${LARGEST_OWN_FILE / MB} MB`);
    return fs.readFileSync(absolute);
  }

  /** Undefined if there is no such file. */
  readJson(file: string): unknown {
    const bytes = this.read(file);
    if (!bytes) return undefined;
    if (!isUtf8(bytes)) throw new TarmacError('encoding_error', `${quoted(file)} is not UTF-8`);
    try {
      return parseJson(new TextDecoder().decode(bytes));
    } catch (error) {
      if (!(error instanceof Unparsable)) throw error;
      throw new TarmacError('malformed_json', `${quoted(file)} ${error.message}`);
    }
  }

  /** Every file is on the disk before the first is put in its place, so a refusal or a full disk changes none. */
  write(files: Record<string, string | Uint8Array>): void {
    const steps = Object.entries(files).map(([file, content], index) => {
      const target = this.absolute(file);
      const old = unlessMissing(() => fs.statSync(target));
      if (old && !old.isFile()) throw new TarmacError('io_error', `${quoted(file)} is not a file`);
      // A rename would get past a file's own protection.
      if (old) fs.accessSync(target, fs.constants.W_OK);
      return { target, content, old, temp: tempBeside(target, `${process.pid}-${index}`) };
    });
    try {
      for (const { temp, content, old } of steps) stageFile(temp, content, old);
      for (const { temp, target } of steps) fs.renameSync(temp, target);
    } catch (error) {
      for (const { temp } of steps) if (fs.existsSync(temp)) fs.unlinkSync(temp);
      throw error;
    }
  }

  /** Saves a report as `<stem>.md`, or with `-2`, `-3` if that is taken. Gives its path. */
  writeReport(stem: string, text: string): string {
    let file = `${stem}.md`;
    for (let count = 2; this.stat(file); count++) file = `${stem}-${count}.md`;
    this.write({ [file]: text });
    return file;
  }
}
