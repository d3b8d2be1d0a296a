// The front matter of the documents in a folder. A year leaves thousands of reports, and every brief of a project asks.
import fs from 'node:fs';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { mapInSlices } from '../../platform/async/slices.ts';
import { type FileStamp, isSameStamp, readContent, toTrustedStamp, tryStat } from '../catalog/file-content.ts';
import { type FileNode, type FolderListing, FolderNode } from '../catalog/tree.ts';
import { fieldValues, readFrontMatter } from '../format/front-matter.ts';
import { sortByText } from '../format/sort.ts';

export interface ListedDocument {
  /** Absolute. */
  path: string;
  fields: Record<string, string>;
  modifiedAt: Date;
}

/** A write through a hard link in another folder gives no event, so silence counts only for this long. */
const MAX_QUIET_MS = 5 * 60_000;

/** From linux/magic.h. Any other file system may be a network drive, which tells nothing of another machine's edits. */
const LOCAL_FILE_SYSTEMS = {
  ext4: 0xef53,
  xfs: 0x58465342,
  btrfs: 0x9123683e,
  f2fs: 0xf2f52010,
  tmpfs: 0x1021994,
  overlay: 0x794c7630,
};

const isLocal = (folder: string) => Object.values(LOCAL_FILE_SYSTEMS).includes(fs.statfsSync(folder).type);

/**
 * Returns a way to ask whether nothing has happened in these folders since. Only Linux tells of a write before it has
 * returned, and drops an event only after thousands of others. Anywhere else, or off a local disk, the answer is no.
 */
function watchUntilChanged(folders: string[]) {
  const deadline = Date.now() + MAX_QUIET_MS;
  const watchers: fs.FSWatcher[] = [];
  let isQuiet = process.platform === 'linux';
  function stop(): void {
    isQuiet = false;
    for (const watcher of watchers) watcher.close();
  }
  try {
    isQuiet &&= folders.every(isLocal);
    for (const folder of isQuiet ? folders : [])
      watchers.push(fs.watch(folder, { persistent: false }, stop).on('error', stop));
  } catch {
    stop();
  }
  // By the second turn, the event loop has read all that was waiting.
  return {
    stop,
    isQuiet: () =>
      nextTurn()
        .then(nextTurn)
        .then(() => isQuiet && Date.now() < deadline),
  };
}

export class DocumentIndex {
  readonly #root: FolderNode;
  readonly #known = new WeakMap<FileNode, { stamp?: FileStamp; document: ListedDocument }>();
  #last?: { listings: FolderListing<unknown>[]; documents: readonly ListedDocument[] } & ReturnType<
    typeof watchUntilChanged
  >;

  constructor(folder: string) {
    this.#root = new FolderNode(folder);
  }

  /** By path. While nothing has changed, it is the same array. */
  async list(mayFollow: (link: string) => boolean): Promise<readonly ListedDocument[]> {
    const last = this.#last;
    const isQuiet = await last?.isQuiet();
    const folders = [this.#root.path];
    const listings = [...this.#root.walk(({ path }) => folders.push(path) > 0)];
    const isSame =
      last?.listings.length === listings.length && last.listings.every((listing, at) => listing === listings[at]);
    if (isQuiet && isSame) return last.documents;

    const watch = watchUntilChanged(folders);
    const nodes = listings.flatMap(({ files }) => files);
    // No watch of the folder sees what a link points to.
    if (nodes.some(({ isLink }) => isLink)) watch.stop();
    const read = (node: FileNode) => (node.isLink && !(node.isFile && mayFollow(node.path)) ? [] : this.#read(node));
    const documents = sortByText((await mapInSlices(nodes, read)).flat(), ({ path }) => path);
    this.#last?.stop();
    this.#last = { listings, documents, ...watch };
    return documents;
  }

  #read(node: FileNode): ListedDocument[] {
    const stats = tryStat(node.path);
    if (!stats?.isFile()) return [];
    const known = this.#known.get(node);
    if (known && isSameStamp(known.stamp, stats)) return [known.document];
    const stamp = toTrustedStamp(stats);
    // Copied, so as not to hold on to the text that they were cut from.
    const fields = structuredClone(fieldValues(readFrontMatter(readContent(node.path, stats).text)));
    const document = { path: node.path, fields, modifiedAt: stats.mtime };
    this.#known.set(node, { stamp, document });
    return [document];
  }
}
