// The index: a mirror of the vault's folders. Each node checks its own stamp when asked, so no answer is stale.
// With a pacer it does so once in each call, and without one every time.
import fs from 'node:fs';
import path from 'node:path';
import { runWithoutPause, type Sliceable } from '../../platform/async/slices.ts';
import { nfc, sortedBy } from '../format/text.ts';
import type { Pacer } from './pacer.ts';
import { isSameStamp, readSourceInSteps, type Source, type Stamp, statOf, trustedStamp } from './source.ts';

const isConflictCopy = (name: string) => /\.sync-conflict-|conflicted copy/i.test(name);

export type Parse<Parsed> = (source: Source, node: FileNode<Parsed>) => Parsed;

abstract class Node {
  #checkedIn = -1;

  constructor(protected readonly pacer?: Pacer) {}

  /** Whether this call has looked at the disk already. */
  get isChecked(): boolean {
    return this.#checkedIn === this.pacer?.call;
  }

  protected markChecked(): void {
    if (this.pacer) this.#checkedIn = this.pacer.call;
  }
}

export class FileNode<Parsed = unknown> extends Node {
  readonly path: string;
  /** The name without `.md`, in NFC. */
  readonly stem: string;
  /** A link may come to point at nothing without its folder changing. */
  isLink = false;
  #stamp?: Stamp;
  #source?: Source;
  #parsed?: Parsed;

  constructor(
    folder: string,
    readonly name: string,
    pacer?: Pacer,
    private readonly readFile = readSourceInSteps,
  ) {
    super(pacer);
    this.path = folder + path.sep + name;
    this.stem = nfc(name.replace(/\.md$/i, ''));
  }

  /** As of the last check. */
  get parsed(): Parsed | undefined {
    return this.#parsed;
  }

  /** That of the file as it was last read, if any later write is sure to change it. */
  get stamp(): Stamp | undefined {
    return this.#stamp;
  }

  get isFile(): boolean {
    return statOf(this.path)?.isFile() ?? false;
  }

  /** What `parse` makes of the file as it is now, or undefined if it is gone. A node has one `parse` for life. */
  read(parse: Parse<Parsed>): Parsed | undefined {
    const steps = this.check(parse);
    if (steps && this.pacer) this.pacer.finish(steps);
    else if (steps) runWithoutPause(steps);
    return this.#parsed;
  }

  /** The steps that bring the node up to date, if its file has changed. */
  check(parse: Parse<Parsed>): Sliceable | undefined {
    if (this.isChecked) return undefined;
    const stats = statOf(this.path);
    if (!stats?.isFile()) this.#stamp = this.#source = this.#parsed = undefined;
    else if (!isSameStamp(this.#stamp, stats)) return this.#load(stats, parse);
    this.markChecked();
    return undefined;
  }

  *#load(stats: fs.Stats, parse: Parse<Parsed>): Sliceable {
    this.pacer?.requireSaved(this.path, stats);
    const stamp = trustedStamp(stats);
    const source = yield* this.readFile(this.path, stats);
    // It was emptied between the look and the reading.
    if (source.text === '' && stats.size > 0 && !isSameStamp(stats, statOf(this.path)))
      return yield* this.check(parse) ?? [];
    if (this.#source?.text !== source.text || this.#source.problem !== source.problem) {
      this.#parsed = parse(source, this);
      this.#source = source;
    }
    // A failed read may have been a passing fault.
    this.#stamp = source.problem === 'unreadable' ? undefined : stamp;
    this.markChecked();
  }
}

export const FILES_PER_STEP = 50;

/** Adds to `found` what `read` would give of each node whose file is there. */
export function* readAll<Parsed>(nodes: FileNode<Parsed>[], parse: Parse<Parsed>, found: Parsed[]): Sliceable {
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
export interface Listing<Parsed> {
  /** The Markdown files. */
  files: FileNode<Parsed>[];
  folders: FolderNode<Parsed>[];
  /** The paths of the files that are not `.md`. */
  others: string[];
  conflictCopies: string[];
  isUnreadable: boolean;
}

const emptyListing = <Parsed>(isUnreadable = false): Listing<Parsed> => ({
  files: [],
  folders: [],
  others: [],
  conflictCopies: [],
  isUnreadable,
});

export class FolderNode<Parsed = unknown> extends Node {
  readonly path: string;
  readonly name: string;
  #stamp?: Stamp;
  #listing = emptyListing<Parsed>();

  constructor(folder: string, pacer?: Pacer) {
    super(pacer);
    this.path = folder;
    this.name = path.basename(folder);
  }

  list(): Listing<Parsed> {
    if (this.isChecked) return this.#listing;
    this.markChecked();
    const stats = statOf(this.path);
    if (stats && isSameStamp(this.#stamp, stats)) return this.#listing;
    try {
      this.#stamp = stats && trustedStamp(stats);
      this.#listing = stats?.isDirectory() ? this.#relist() : emptyListing();
    } catch {
      this.#stamp = undefined;
      this.#listing = emptyListing(true);
    }
    return this.#listing;
  }

  /** This folder and all below it. A link back to a folder already seen is not followed. */
  *walk(
    enters: (folder: FolderNode<Parsed>) => boolean = () => true,
    seen = new Set<string>(),
  ): Generator<Listing<Parsed>> {
    if (!statOf(this.path)?.isDirectory()) return;
    const real = fs.realpathSync.native(this.path);
    if (seen.has(real)) return;
    seen.add(real);
    const listing = this.list();
    yield listing;
    for (const folder of listing.folders) if (enters(folder)) yield* folder.walk(enters, seen);
  }

  #relist(): Listing<Parsed> {
    const files = new Map(this.#listing.files.map((node) => [node.name, node]));
    const folders = new Map(this.#listing.folders.map((node) => [node.name, node]));
    const listing = emptyListing<Parsed>();
    const entries = sortedBy(fs.readdirSync(this.path, { withFileTypes: true }), ({ name }) => name);
    for (const entry of entries) {
      const { name } = entry;
      if (name.startsWith('.')) continue;
      const isLink = entry.isSymbolicLink();
      const isNote = /\.md$/i.test(name) && (isLink || entry.isFile());
      if (isConflictCopy(name)) {
        if (isNote || entry.isDirectory()) listing.conflictCopies.push(path.join(this.path, name));
      } else if (isNote) {
        const node = files.get(name) ?? new FileNode<Parsed>(this.path, name, this.pacer);
        node.isLink = isLink;
        listing.files.push(node);
      } else if (isLink || entry.isDirectory()) {
        listing.folders.push(folders.get(name) ?? new FolderNode(path.join(this.path, name), this.pacer));
      } else listing.others.push(path.join(this.path, name));
    }
    return listing;
  }
}
