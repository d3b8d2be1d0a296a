// Briefs and reports: whole Markdown files under the execution-system folder.
import fs from 'node:fs';
import path from 'node:path';
import { TarmacError } from '../../../shared/errors.ts';
import { ignoreMissing, isInside } from '../../platform/files/read.ts';
import { fileProblemError, readContent, tryStat } from '../catalog/file-content.ts';
import type { VaultView } from '../catalog/view.ts';
import { fieldValues, readFrontMatter } from '../format/front-matter.ts';
import { Lines } from '../format/lines.ts';
import type { VaultStore } from '../write/store.ts';
import type { ListedDocument } from './document-index.ts';
import { DocumentIndex } from './document-index.ts';

export interface VaultDocument extends ListedDocument {
  /** The whole file. */
  text: string;
  body: string;
}

/** Markdown files under the execution-system folder. A path that leads outside it fails. */
export interface VaultDocuments {
  /** Creates or replaces the file in one step, and resolves to its absolute path. */
  write(relativePath: string, text: string): Promise<string>;
  /** The Markdown files in that folder and below it, by path. While none has changed, it may be the same array. */
  list(relativeFolder: string): Promise<readonly ListedDocument[]>;
  /** Also takes an absolute path inside the folder. Fails with `not_found` if there is no such file. */
  read(relativePath: string): Promise<VaultDocument>;
}

export function resolveInVault({ config: { dir } }: VaultView, given: string): string {
  const file = path.resolve(dir, given);
  if (!isInside(dir, file)) throw new TarmacError('invalid_input', `${given} is outside ${dir}`);
  return file;
}

function documentPath(view: VaultView, given: string): string {
  const file = resolveInVault(view, given);
  if (!/\.md$/i.test(file)) throw new TarmacError('invalid_input', `${given} is not a Markdown file`);
  return file;
}

/** A folder may be a link to anywhere, as the user laid it out. A single file may not lead out of its vault. */
function staysInVault({ config }: VaultView, file: string): boolean {
  const real = ignoreMissing(() => fs.realpathSync.native(file));
  return !real || [config.dir, path.dirname(file)].some((folder) => isInside(fs.realpathSync.native(folder), real));
}

function loadDocument(file: string) {
  const stats = tryStat(file);
  if (!stats?.isFile()) return undefined;
  const { text, problem } = readContent(file, stats);
  const frontMatter = readFrontMatter(text);
  const document: VaultDocument = {
    path: file,
    text,
    fields: fieldValues(frontMatter),
    body: frontMatter.body,
    modifiedAt: stats.mtime,
  };
  return { document, problem };
}

function createLister(store: VaultStore): VaultDocuments['list'] {
  const indexes = new Map<string, DocumentIndex>();
  return async (relativeFolder) => {
    const view = await store.read((current) => current);
    const folder = resolveInVault(view, relativeFolder);
    const index = indexes.get(folder) ?? new DocumentIndex(folder);
    indexes.set(folder, index);
    return index.list((link) => staysInVault(view, link));
  };
}

export const createDocuments = (store: VaultStore): VaultDocuments => ({
  write: (relativePath, text) =>
    store.edit((edit) => {
      const file = documentPath(edit, relativePath);
      if (!staysInVault(edit, file)) throw new TarmacError('invalid_input', `${file} is a link out of the vault`);
      const draft = edit.drafts.open(file, { template: text });
      if (draft.stats) draft.spliceRaw({ start: 0, count: draft.lines.length, lines: new Lines(text).rawSlice(0) });
      return file;
    }),

  list: createLister(store),

  read: (relativePath) =>
    store.read((view) => {
      const file = documentPath(view, relativePath);
      const loaded = staysInVault(view, file) ? loadDocument(file) : undefined;
      if (!loaded) throw new TarmacError('not_found', `File ${file} does not exist in the vault`);
      if (loaded.problem && loaded.problem !== 'encoding') throw fileProblemError(file, loaded.problem);
      return loaded.document;
    }),
});
