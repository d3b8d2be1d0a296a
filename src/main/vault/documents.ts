// Briefs and reports: whole Markdown files under the execution-system folder.
import fs from 'node:fs';
import path from 'node:path';
import { TarmacError } from '../../shared/errors.ts';
import { ignoreMissing, isInside } from '../platform/files/read.ts';
import { readSource, refusal, statOf } from './catalog/source.ts';
import type { View } from './catalog/view.ts';
import { DocumentIndex } from './document-index.ts';
import { fieldValues, readFrontMatter } from './format/front-matter.ts';
import { Lines } from './format/lines.ts';
import type { Store } from './store.ts';
import type { Documents, VaultDocument } from './types.ts';

export function pathInside({ config: { dir } }: View, given: string): string {
  const file = path.resolve(dir, given);
  if (!isInside(dir, file)) throw new TarmacError('invalid_input', `${given} is outside ${dir}`);
  return file;
}

function documentPath(view: View, given: string): string {
  const file = pathInside(view, given);
  if (!/\.md$/i.test(file)) throw new TarmacError('invalid_input', `${given} is not a Markdown file`);
  return file;
}

/** A folder may be a link to anywhere, as the user laid it out. A single file may not lead out of its vault. */
function staysInVault({ config }: View, file: string): boolean {
  const real = ignoreMissing(() => fs.realpathSync.native(file));
  return !real || [config.dir, path.dirname(file)].some((folder) => isInside(fs.realpathSync.native(folder), real));
}

function load(file: string) {
  const stats = statOf(file);
  if (!stats?.isFile()) return undefined;
  const { text, problem } = readSource(file, stats);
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

function lister(store: Store): Documents['list'] {
  const indexes = new Map<string, DocumentIndex>();
  return async (relativeFolder) => {
    const view = await store.read((current) => current);
    const folder = pathInside(view, relativeFolder);
    const index = indexes.get(folder) ?? new DocumentIndex(folder);
    indexes.set(folder, index);
    return index.list((link) => staysInVault(view, link));
  };
}

export const createDocuments = (store: Store): Documents => ({
  write: (relativePath, text) =>
    store.edit((edit) => {
      const file = documentPath(edit, relativePath);
      if (!staysInVault(edit, file)) throw new TarmacError('invalid_input', `${file} is a link out of the vault`);
      const draft = edit.drafts.open(file, { template: text });
      if (draft.stats) draft.spliceRaw({ start: 0, count: draft.lines.length, lines: new Lines(text).rawSlice(0) });
      return file;
    }),

  list: lister(store),

  read: (relativePath) =>
    store.read((view) => {
      const file = documentPath(view, relativePath);
      const loaded = staysInVault(view, file) ? load(file) : undefined;
      if (!loaded) throw new TarmacError('not_found', `File ${file} does not exist in the vault`);
      if (loaded.problem && loaded.problem !== 'encoding') throw refusal(file, loaded.problem);
      return loaded.document;
    }),
});
