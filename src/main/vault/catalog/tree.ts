// The index: a mirror of the vault's folders. Each node checks its own stamp when asked, so no answer is stale.
import fs from 'node:fs';
import path from 'node:path';
import { nfc, sortedBy } from '../format/text.ts';
import { afterAnySave, isSameStamp, readSource, type Source, type Stamp, statOf, trustedStamp } from './source.ts';

const isConflictCopy = (name: string) => /\.sync-conflict-|conflicted copy/i.test(name);

export class FileNode<Parsed = unknown> {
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
  ) {
    this.path = folder + path.sep + name;
    this.stem = nfc(name.replace(/\.md$/i, ''));
  }

  get isFile(): boolean {
    return statOf(this.path)?.isFile() ?? false;
  }

  /** What `parse` makes of the file as it is now, or undefined if it is gone. A node has one `parse` for life. */
  read(parse: (source: Source, node: this) => Parsed): Parsed | undefined {
    const found = statOf(this.path);
    if (!found?.isFile()) return undefined;
    if (isSameStamp(this.#stamp, found)) return this.#parsed;
    const stats = afterAnySave(this.path, found);
    const stamp = trustedStamp(stats);
    const source = readSource(this.path, stats);
    // It was emptied between the look and the reading.
    if (source.text === '' && stats.size > 0 && !isSameStamp(stats, statOf(this.path))) return this.read(parse);
    if (this.#source?.text !== source.text || this.#source.problem !== source.problem) {
      this.#parsed = parse(source, this);
      this.#source = source;
    }
    // A failed read may have been a passing fault.
    this.#stamp = source.problem === 'unreadable' ? undefined : stamp;
    return this.#parsed;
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

export class FolderNode<Parsed = unknown> {
  readonly path: string;
  readonly name: string;
  #stamp?: Stamp;
  #listing = emptyListing<Parsed>();

  constructor(folder: string) {
    this.path = folder;
    this.name = path.basename(folder);
  }

  list(): Listing<Parsed> {
    const stats = statOf(this.path);
    if (!stats?.isDirectory()) return emptyListing();
    if (isSameStamp(this.#stamp, stats)) return this.#listing;
    const stamp = trustedStamp(stats);
    try {
      this.#listing = this.#relist();
    } catch {
      return emptyListing(true);
    }
    this.#stamp = stamp;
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
        listing.files.push(Object.assign(files.get(name) ?? new FileNode<Parsed>(this.path, name), { isLink }));
      } else if (isLink || entry.isDirectory()) {
        listing.folders.push(folders.get(name) ?? new FolderNode(path.join(this.path, name)));
      } else listing.others.push(path.join(this.path, name));
    }
    return listing;
  }
}
