// `tarmac today` needs the title and due date of every active project, and starts with an empty index each time. So
// these two are kept in the home between processes. Each counts only while its file has the stamp that it had then.
import fs from 'node:fs';
import { dirname } from 'node:path';
import { jsonBytes } from '../../platform/async/json-bytes.ts';
import type { Sliceable } from '../../platform/async/slices.ts';
import { writeAtomically } from '../../platform/files/atomic-file.ts';
import { version } from '../../platform/system/package.ts';
import { type FileStamp, isSameStamp, tryStat } from './file-content.ts';
import type { SlicedRunner } from './sliced-runner.ts';
import { FILES_PER_STEP, type FileNode, type FileParser } from './tree.ts';

/** Raise the number when the reading of a title or a due date changes within one release. */
const FORMAT = `${version}/1`;

/** Fewer files than this are read sooner than the cache is written. */
const MIN_SAVED_HEADS = 100;

export interface ProjectHead {
  filename: string;
  title: string;
  due: string | null;
}

type SavedHead = ProjectHead & { path: string; stamp: FileStamp };

function readSaved(file: string): Map<string, SavedHead> {
  try {
    const { format, heads } = JSON.parse(fs.readFileSync(file, 'utf8'));
    return new Map(format === FORMAT ? heads.map((head: SavedHead) => [head.path, head]) : []);
  } catch {
    // A cache that is missing or damaged is made again.
    return new Map();
  }
}

export class ProjectHeadCache {
  #saved?: Map<string, SavedHead>;
  /** The heads that this process has found to be right, and in which call it last did. */
  readonly #confirmed = new Map<string, { head: SavedHead; call: number }>();
  #hasChanged = false;

  constructor(
    private readonly runner: SlicedRunner,
    private readonly file?: string,
  ) {}

  /** Adds to `heads` that of each node whose file is there. */
  *collect<File extends ProjectHead>(
    areas: { nodes: FileNode<File>[]; parse: FileParser<File> }[],
    heads: ProjectHead[],
  ): Sliceable {
    for (const { nodes, parse } of areas) yield* this.#collectArea(nodes, parse, heads);
  }

  *#collectArea<File extends ProjectHead>(
    nodes: FileNode<File>[],
    parse: FileParser<File>,
    heads: ProjectHead[],
  ): Sliceable {
    this.#saved ??= this.file ? readSaved(this.file) : new Map();
    const { call } = this.runner;
    let count = 0;
    for (const node of nodes) {
      const { path } = node;
      const hasBeenRead = node.parsed !== undefined;
      const isNewToCall = !node.isChecked && this.#confirmed.get(path)?.call !== call;
      let head = hasBeenRead ? undefined : this.#saved.get(path);
      if (head && (this.#confirmed.get(path)?.call === call || isSameStamp(head.stamp, tryStat(path)))) {
        this.#confirmed.set(path, { head, call });
        heads.push(head);
      } else {
        yield* node.check(parse) ?? [];
        const project = node.read(parse);
        if (project) heads.push(project);
        if (project && node.stamp && !hasBeenRead) {
          head = { path, stamp: node.stamp, filename: project.filename, title: project.title, due: project.due };
          this.#confirmed.set(path, { head, call });
          this.#hasChanged = true;
        }
      }
      if (isNewToCall && ++count % FILES_PER_STEP === 0) yield;
    }
  }

  async save(): Promise<void> {
    if (!this.file || !this.#hasChanged || this.#confirmed.size < MIN_SAVED_HEADS) return;
    this.#hasChanged = false;
    const heads = [...this.#confirmed.values()].map(({ head }) => head);
    try {
      fs.mkdirSync(dirname(this.file), { recursive: true, mode: 0o700 });
      await writeAtomically(this.file, await jsonBytes({ format: FORMAT, heads }));
    } catch {
      // A home that cannot be written only leaves the next command slower.
    }
  }
}
