// Where the two stores that live in the home keep their files.
import fs from 'node:fs';
import path from 'node:path';
import { ignoreMissing } from '../../../platform/files/read.ts';
import type { Home } from '../../../platform/system/home.ts';

export type LocalStoreKind = 'sqlite' | 'fs';

export const isLocalStore = (store: string): store is LocalStoreKind => store === 'sqlite' || store === 'fs';

export const getLocalStorePath = (home: Home, kind: LocalStoreKind): string =>
  home.path(kind === 'sqlite' ? 'workflows.db' : 'runs');

export const getLeaseFolder = (kind: LocalStoreKind, store: string): string =>
  kind === 'sqlite' ? `${store}-locks` : path.join(store, '.locks');

/** Not Node's own type, so that the library's types need no `@types/node`. */
interface Stats {
  ino: number;
  size: number;
  isFile(): boolean;
  isDirectory(): boolean;
}

export const statIfExists = (file: string): Stats | undefined => ignoreMissing(() => fs.statSync(file));
