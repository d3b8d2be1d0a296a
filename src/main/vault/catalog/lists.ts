import type fs from 'node:fs';
import path from 'node:path';
import type { Sliceable } from '../../platform/async/slices.ts';
import { fold, nfc } from '../format/text.ts';
import { List, type ListPlace } from './list.ts';
import type { Pacer } from './pacer.ts';
import { readDoneSince } from './recently-done.ts';
import { isIllegible, refusal, type Source } from './source.ts';
import { FileNode, FolderNode } from './tree.ts';

export const ACTIONS_FOLDER = '00k-next-actions';

const LAST_DAY = '9999-12-31';

export const asContext = (name: string): string => nfc(name.startsWith('@') ? name : `@${name}`);

type Shelved = ListPlace & { node: FileNode<List> };

function* loadAll(places: Shelved[], lists: List[]): Sliceable {
  for (const place of places) {
    const parse = (source: Source) => new List(place, source);
    const steps = place.node.check(parse);
    if (steps) {
      yield* steps;
      yield;
    }
    const list = place.node.read(parse);
    if (list) lists.push(list);
  }
}

function* parseAll(lists: List[]): Sliceable {
  for (const list of lists) yield* list.parse();
}

/** The files of actions. */
export class Lists {
  readonly waiting: Shelved;
  readonly deferred: Shelved;
  readonly incubating: Shelved;
  readonly inbox: Shelved;
  readonly completed: Shelved;
  readonly special: Shelved[];
  readonly #top: FolderNode<List>;
  readonly #contexts: FolderNode<List>;
  #recent?: { since: string; place: Shelved };

  constructor(
    dir: string,
    private readonly pacer: Pacer,
  ) {
    this.#top = new FolderNode(path.join(dir, ACTIONS_FOLDER), pacer);
    this.#contexts = new FolderNode(path.join(this.#top.path, 'contexts'), pacer);
    const fixed = (state: ListPlace['state'], context: string | null = `@${state}`): Shelved => {
      const node = new FileNode<List>(this.#top.path, `${context ?? state}.md`, pacer);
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
  completedSince(since = this.#recent?.since ?? LAST_DAY): Shelved {
    if (this.#recent?.since === since) return this.#recent.place;
    const read = (file: string, stats: fs.Stats) => readDoneSince(file, stats, since);
    const node = new FileNode<List>(this.#top.path, this.completed.name, this.pacer, read);
    this.#recent = { since, place: { ...this.completed, node } };
    return this.#recent.place;
  }

  #contextPlaces(): Shelved[] {
    const files = this.#contexts.list().files.filter((node) => !node.isLink || node.isFile);
    return files.map((node) => {
      const { path, name, stem } = node;
      return { node, path, name, filePath: `contexts/${name}`, context: asContext(stem), state: 'next' };
    });
  }

  contextNames(): string[] {
    return [...new Set(this.#contextPlaces().flatMap(({ context }) => context ?? []))];
  }

  /** Every list, in action order. The special ones may not exist yet. */
  places(): Shelved[] {
    return [...this.#contextPlaces(), ...this.special];
  }

  /** The list for a context, given with or without its `@`. Another letter case serves if only one list fits. */
  named(name: string): Shelved | undefined {
    const context = asContext(name.trim());
    const alike = [...this.special, ...this.#contextPlaces()].filter(
      (one) => fold(one.context ?? '') === fold(context),
    );
    const exact = alike.filter((place) => place.context === context);
    return exact.find((place) => place.name.startsWith('@')) ?? exact[0] ?? (alike.length === 1 ? alike[0] : undefined);
  }

  at(filePath: string): Shelved | undefined {
    return this.places().find((place) => nfc(place.filePath) === nfc(filePath));
  }

  /** Those of the places that exist, for a caller that needs few of their tasks or none. */
  load(places: Shelved[]): List[] {
    const lists: List[] = [];
    this.pacer.finish(loadAll(places, lists));
    return lists;
  }

  /** Those of the places that exist, parsed. */
  read(places: Shelved[] = this.places()): List[] {
    return this.parsed(this.load(places));
  }

  parsed(lists: List[]): List[] {
    this.pacer.finish(parseAll(lists));
    return lists;
  }

  /** Like `read`, for a caller that acts on finding nothing, and so must not miss an action. */
  readWhole(places: Shelved[] = this.places()): List[] {
    const lists = this.read(places);
    this.requireLegible(lists);
    return lists;
  }

  requireLegible(lists: List[]): void {
    const [first] = this.refusals(lists);
    if (first) throw first;
  }

  /** One for each of these lists that cannot be read at all, and for each folder that may hide some. */
  refusals(lists: List[]): Error[] {
    return [
      ...lists.filter(isIllegible).map(({ place, problem = 'unreadable' }) => refusal(place.path, problem)),
      ...this.unreadableFolders().map((folder) => refusal(folder, 'unreadable')),
    ];
  }

  conflictCopies(): string[] {
    return [this.#contexts, this.#top].flatMap((folder) => folder.list().conflictCopies);
  }

  unreadableFolders(): string[] {
    return [this.#contexts, this.#top].filter((folder) => folder.list().isUnreadable).map((folder) => folder.path);
  }
}
