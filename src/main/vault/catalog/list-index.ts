import type fs from 'node:fs';
import path from 'node:path';
import { findListByName, toContextName } from '../../../shared/vault/lists.ts';
import { countsForProject } from '../../../shared/vault/rules.ts';
import { nfc } from '../../../shared/vault/text.ts';
import type { Sliceable } from '../../platform/async/slices.ts';
import { ActionList, type ListFile } from './action-list.ts';
import { type FileContent, fileProblemError, isUnreadable } from './file-content.ts';
import { readDoneSince } from './recently-done.ts';
import type { SlicedRunner } from './sliced-runner.ts';
import { FileNode, FolderNode } from './tree.ts';

export const ACTIONS_FOLDER = '00k-next-actions';

const LAST_DAY = '9999-12-31';

export type IndexedListFile = ListFile & { node: FileNode<ActionList> };

function* loadAll(listFiles: IndexedListFile[], lists: ActionList[]): Sliceable {
  for (const listFile of listFiles) {
    const parse = (source: FileContent) => new ActionList(listFile, source);
    const steps = listFile.node.check(parse);
    if (steps) {
      yield* steps;
      yield;
    }
    const list = listFile.node.read(parse);
    if (list) lists.push(list);
  }
}

function* parseAll(lists: ActionList[]): Sliceable {
  for (const list of lists) yield* list.parse();
}

/** The files of actions. */
export class ListIndex {
  readonly waiting: IndexedListFile;
  readonly deferred: IndexedListFile;
  readonly incubating: IndexedListFile;
  readonly inbox: IndexedListFile;
  readonly completed: IndexedListFile;
  readonly special: IndexedListFile[];
  readonly #top: FolderNode<ActionList>;
  readonly #contexts: FolderNode<ActionList>;
  #recent?: { since: string; listFile: IndexedListFile };

  constructor(
    dir: string,
    private readonly runner: SlicedRunner,
  ) {
    this.#top = new FolderNode(path.join(dir, ACTIONS_FOLDER), runner);
    this.#contexts = new FolderNode(path.join(this.#top.path, 'contexts'), runner);
    const fixed = (state: ListFile['state'], context: string | null = `@${state}`): IndexedListFile => {
      const node = new FileNode<ActionList>(this.#top.path, `${context ?? state}.md`, runner);
      return { node, path: node.path, name: node.name, filePath: node.name, context, state };
    };
    this.waiting = fixed('waiting');
    this.deferred = fixed('deferred');
    this.incubating = fixed('incubating');
    this.inbox = fixed('inbox', null);
    this.completed = fixed('completed', null);
    this.special = [this.waiting, this.deferred, this.incubating];
  }

  /**
   * `completed.md`, with little in it but the lines that were done on or after that day. Only such lines have their
   * right ids in it. Any day serves to tell whether the file is legible, so by default it is the one last asked for.
   */
  completedSince(since = this.#recent?.since ?? LAST_DAY): IndexedListFile {
    if (this.#recent?.since === since) return this.#recent.listFile;
    const read = (file: string, stats: fs.Stats) => readDoneSince(file, stats, since);
    const node = new FileNode<ActionList>(this.#top.path, this.completed.name, this.runner, read);
    this.#recent = { since, listFile: { ...this.completed, node } };
    return this.#recent.listFile;
  }

  #contextFiles(): IndexedListFile[] {
    const files = this.#contexts.list().files.filter((node) => !node.isLink || node.isFile);
    return files.map((node) => {
      const { path, name, stem } = node;
      return { node, path, name, filePath: `contexts/${name}`, context: toContextName(stem), state: 'next' };
    });
  }

  contextNames(): string[] {
    return [...new Set(this.#contextFiles().flatMap(({ context }) => context ?? []))];
  }

  /** Every list, in action order. The special ones may not exist yet. */
  listFiles(): IndexedListFile[] {
    return [...this.#contextFiles(), ...this.special];
  }

  /** The files whose actions count for their projects. */
  projectListFiles(): IndexedListFile[] {
    return [...this.listFiles(), this.inbox].filter(countsForProject);
  }

  findByName(name: string): IndexedListFile | undefined {
    return findListByName(this.listFiles(), name);
  }

  findByPath(filePath: string): IndexedListFile | undefined {
    return this.listFiles().find((listFile) => nfc(listFile.filePath) === nfc(filePath));
  }

  /** Those of the places that exist, for a caller that needs few of their tasks or none. */
  load(listFiles: IndexedListFile[]): ActionList[] {
    const lists: ActionList[] = [];
    this.runner.runOrPostpone(loadAll(listFiles, lists));
    return lists;
  }

  /** Those of the places that exist, parsed. */
  read(listFiles: IndexedListFile[] = this.listFiles()): ActionList[] {
    return this.parse(this.load(listFiles));
  }

  parse(lists: ActionList[]): ActionList[] {
    this.runner.runOrPostpone(parseAll(lists));
    return lists;
  }

  /** Like `read`, for a caller that acts on finding nothing, and so must not miss an action. */
  readOrFail(listFiles: IndexedListFile[] = this.listFiles()): ActionList[] {
    const lists = this.read(listFiles);
    this.assertReadable(lists);
    return lists;
  }

  assertReadable(lists: ActionList[]): void {
    const [first] = this.readErrors(lists);
    if (first) throw first;
  }

  /** One for each of these lists that cannot be read at all, and for each folder that may hide some. */
  readErrors(lists: ActionList[]): Error[] {
    return [
      ...lists.filter(isUnreadable).map(({ file, problem = 'unreadable' }) => fileProblemError(file.path, problem)),
      ...this.unreadableFolders().map((folder) => fileProblemError(folder, 'unreadable')),
    ];
  }

  conflictCopies(): string[] {
    return [this.#contexts, this.#top].flatMap((folder) => folder.list().conflictCopies);
  }

  unreadableFolders(): string[] {
    return [this.#contexts, this.#top].filter((folder) => folder.list().isUnreadable).map((folder) => folder.path);
  }
}
