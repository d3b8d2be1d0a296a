// The index: a mirror of the vault's folders. Each node checks its own stamp when asked, so no answer is stale.
// With a runner it does so once in each call, and without one every time.
import fs from 'node:fs';
import path from 'node:path';
import { nfc } from '../../../shared/vault/text.ts';
import { runWithoutPause, type Sliceable } from '../../platform/async/slices.ts';
import { sortByText } from '../format/sort.ts';
import {
  type FileContent,
  type FileStamp,
  isSameStamp,
  readContentInSlices,
  toTrustedStamp,
  tryStat,
} from './file-content.ts';
import type { SlicedRunner } from './sliced-runner.ts';

const isConflictCopy = (name: string) => /\.sync-conflict-|conflicted copy/i.test(name);

export type FileParser<Parsed> = (content: FileContent, node: FileNode<Parsed>) => Parsed;

abstract class IndexNode {
  #checkedIn = -1;

  constructor(protected readonly runner?: SlicedRunner) {}

  /** Whether this call has looked at the disk already. */
  get isChecked(): boolean {
    return this.#checkedIn === this.runner?.call;
  }

  protected markChecked(): void {
    if (this.runner) this.#checkedIn = this.runner.call;
  }
}

export class FileNode<Parsed = unknown> extends IndexNode {
  readonly path: string;
  /** The name without `.md`, in NFC. */
  readonly stem: string;
  /** A link may come to point at nothing without its folder changing. */
  isLink = false;
  #stamp?: FileStamp;
  #content?: FileContent;
  #parsed?: Parsed;

  constructor(
    folder: string,
    readonly name: string,
    runner?: SlicedRunner,
    private readonly readFile = readContentInSlices,
  ) {
    super(runner);
    this.path = folder + path.sep + name;
    this.stem = nfc(name.replace(/\.md$/i, ''));
  }

  /** As of the last check. */
  get parsed(): Parsed | undefined {
    return this.#parsed;
  }

  /** That of the file as it was last read, if any later write is sure to change it. */
  get stamp(): FileStamp | undefined {
    return this.#stamp;
  }

  get isFile(): boolean {
    return tryStat(this.path)?.isFile() ?? false;
  }

  /** What `parse` makes of the file as it is now, or undefined if it is gone. A node has one `parse` for life. */
  read(parse: FileParser<Parsed>): Parsed | undefined {
    const steps = this.check(parse);
    if (steps && this.runner) this.runner.runOrPostpone(steps);
    else if (steps) runWithoutPause(steps);
    return this.#parsed;
  }

  /** The steps that bring the node up to date, if its file has changed. */
  check(parse: FileParser<Parsed>): Sliceable | undefined {
    if (this.isChecked) return undefined;
    const stats = tryStat(this.path);
    if (!stats?.isFile()) this.#stamp = this.#content = this.#parsed = undefined;
    else if (!isSameStamp(this.#stamp, stats)) return this.#load(stats, parse);
    this.markChecked();
    return undefined;
  }

  *#load(stats: fs.Stats, parse: FileParser<Parsed>): Sliceable {
    this.runner?.postponeWhileSaving(this.path, stats);
    const stamp = toTrustedStamp(stats);
    const content = yield* this.readFile(this.path, stats);
    // It was emptied between the look and the reading.
    if (content.text === '' && stats.size > 0 && !isSameStamp(stats, tryStat(this.path)))
      return yield* this.check(parse) ?? [];
    if (this.#content?.text !== content.text || this.#content.problem !== content.problem) {
      this.#parsed = parse(content, this);
      this.#content = content;
    }
    // A failed read may have been a passing fault.
    this.#stamp = content.problem === 'unreadable' ? undefined : stamp;
    this.markChecked();
  }
}

export const FILES_PER_STEP = 50;

/** Adds to `found` what `read` would give of each node whose file is there. */
export function* readAll<Parsed>(nodes: FileNode<Parsed>[], parse: FileParser<Parsed>, found: Parsed[]): Sliceable {
  for (let next = 0; next < nodes.length; ) {
    let checked = 0;
    for (let node = nodes[next]; node && checked < FILES_PER_STEP; node = nodes[++next]) {
      if (!node.isChecked) {
        checked++;
        const steps = node.check(parse);
        if (steps) yield* steps;
      }
      if (node.parsed) found.push(node.parsed);
    }
    if (checked === FILES_PER_STEP) yield;
  }
}

/** What a folder holds, by name, leaving out hidden names. */
export interface FolderListing<Parsed> {
  /** The Markdown files. */
  files: FileNode<Parsed>[];
  folders: FolderNode<Parsed>[];
  /** The paths of the files that are not `.md`. */
  others: string[];
  conflictCopies: string[];
  isUnreadable: boolean;
}

const emptyListing = <Parsed>(isUnreadable = false): FolderListing<Parsed> => ({
  files: [],
  folders: [],
  others: [],
  conflictCopies: [],
  isUnreadable,
});

export class FolderNode<Parsed = unknown> extends IndexNode {
  readonly path: string;
  readonly name: string;
  #stamp?: FileStamp;
  #listing = emptyListing<Parsed>();

  constructor(folder: string, runner?: SlicedRunner) {
    super(runner);
    this.path = folder;
    this.name = path.basename(folder);
  }

  list(): FolderListing<Parsed> {
    if (this.isChecked) return this.#listing;
    this.markChecked();
    const stats = tryStat(this.path);
    if (stats && isSameStamp(this.#stamp, stats)) return this.#listing;
    try {
      this.#stamp = stats && toTrustedStamp(stats);
      this.#listing = stats?.isDirectory() ? this.#relist() : emptyListing();
    } catch {
      this.#stamp = undefined;
      this.#listing = emptyListing(true);
    }
    return this.#listing;
  }

  /** This folder and all below it. A link back to a folder already seen is not followed. */
  *walk(
    shouldEnter: (folder: FolderNode<Parsed>) => boolean = () => true,
    seen = new Set<string>(),
  ): Generator<FolderListing<Parsed>> {
    if (!tryStat(this.path)?.isDirectory()) return;
    const real = fs.realpathSync.native(this.path);
    if (seen.has(real)) return;
    seen.add(real);
    const listing = this.list();
    yield listing;
    for (const folder of listing.folders) if (shouldEnter(folder)) yield* folder.walk(shouldEnter, seen);
  }

  #relist(): FolderListing<Parsed> {
    const files = new Map(this.#listing.files.map((node) => [node.name, node]));
    const folders = new Map(this.#listing.folders.map((node) => [node.name, node]));
    const listing = emptyListing<Parsed>();
    const entries = sortByText(fs.readdirSync(this.path, { withFileTypes: true }), ({ name }) => name);
    for (const entry of entries) {
      const { name } = entry;
      if (name.startsWith('.')) continue;
      const isLink = entry.isSymbolicLink();
      const isNote = /\.md$/i.test(name) && (isLink || entry.isFile());
      if (isConflictCopy(name)) {
        if (isNote || entry.isDirectory()) listing.conflictCopies.push(path.join(this.path, name));
      } else if (isNote) {
        const node = files.get(name) ?? new FileNode<Parsed>(this.path, name, this.runner);
        node.isLink = isLink;
        listing.files.push(node);
      } else if (isLink || entry.isDirectory()) {
        listing.folders.push(folders.get(name) ?? new FolderNode(path.join(this.path, name), this.runner));
      } else listing.others.push(path.join(this.path, name));
    }
    return listing;
  }
}
