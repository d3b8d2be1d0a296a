import fs from 'node:fs';
import path, { posix } from 'node:path';
import { unescape as decoded } from 'node:querystring';
import { sum } from '../../../../shared/collections.ts';
import { DAY_MS } from '../../../../shared/days.ts';
import { documentationInventory } from '../../../../shared/operations/docs/inventories.ts';
import { uniqueSorted } from '../../data/sorting.ts';
import { getDocumentFormat } from '../../formats/file-types.ts';
import { FOUNDATION_FOLDER } from '../../project/folders.ts';
import { findFoundationDocs } from '../../repository/foundation-docs.ts';
import { flattenWithFile } from '../../repository/sources.ts';
import { defineInventoryTool, percent } from './define-inventory.ts';

const FORMATS = ['markdown', 'rst', 'asciidoc', 'html', 'orgmode'];

const countWords = (text: string) => text.match(/[\p{L}\p{N}]\S*/gu)?.length ?? 0;

export const documentationInventoryTool = defineInventoryTool(
  documentationInventory,
  'documentation',
  async (_input, repository, { project, now }) => {
    const files = [...repository.files.values()].flatMap(({ path: file, stats }) => {
      const format = getDocumentFormat(file);
      if (!format) return [];
      const words = repository.parseHere(file, (text) =>
        countWords(format === 'html' ? text.replace(/<[^<>]*>/g, ' ') : text),
      );
      return {
        path: file,
        name: posix.basename(file),
        format,
        size_bytes: stats.size,
        days_old: Math.max(0, Math.floor((now.getTime() - stats.mtimeMs) / DAY_MS)),
        estimated_words: words ?? 0,
      };
    });
    const filterByFormat = (format: string) => files.filter((file) => file.format === format);
    const links = await repository.parseInChildren(
      'links',
      filterByFormat('markdown').map((file) => file.path),
    );
    const broken_links = flattenWithFile(links, (fileLinks) => fileLinks)
      .filter(
        ({ file, target }) =>
          !fs.existsSync(path.join(project.root, file, '..', decoded(target.replace(/[#?].*/s, '')))),
      )
      .map(({ file, line, target }) => ({ file, line, target }));

    const { available, missing } = findFoundationDocs(project);
    const metrics = {
      total_files: files.length,
      ...Object.fromEntries(FORMATS.map((format) => [`${format}_files`, filterByFormat(format).length])),
      freshness_days: Math.round(sum(files.map(({ days_old }) => days_old)) / Math.max(1, files.length)),
      coverage_percentage: percent(available.length, available.length + missing.length),
      quality_score: percent(files.length - new Set(broken_links.map(({ file }) => file)).size, files.length),
    };
    return { metrics, formats: uniqueSorted(files.map(({ format }) => format)), files, broken_links };
  },
  () => ({ extraFolder: FOUNDATION_FOLDER }),
);
