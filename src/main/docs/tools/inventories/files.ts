import fs from 'node:fs';
import { posix } from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { sum } from '../../../../shared/collections.ts';
import { KB } from '../../../../shared/limits.ts';
import { inventoryManifest } from '../../../../shared/operations/docs/inventories.ts';
import { countOccurrences, uniqueSorted } from '../../data/sorting.ts';
import {
  getConfigFormat,
  getDocumentFormat,
  getLanguage,
  isEnvExample,
  isEnvFile,
  isLockfile,
  isModule,
  isTestOrFixture,
} from '../../formats/file-types.ts';
import { listEntryPoints } from '../../repository/entry-points.ts';
import { describeReadError } from '../../repository/file-set.ts';
import { createResolver } from '../../repository/import-resolver.ts';
import { MANIFEST_PARSERS } from '../../repository/manifest.ts';
import type { Repository } from '../../repository/repository.ts';
import { countLanguages } from '../../repository/stack.ts';
import { defineInventoryTool } from './define-inventory.ts';

const DOCS_FILE = /^(licen[cs]e|copying|notice|readme|changelog|authors)(\.txt)?$/i;
const CONFIG_FILE =
  /^(\.[\w-]*(rc|ignore|attributes)(\.\w+)?|[\w.-]+\.config\.[cm]?[jt]s|(Docker|Make|Proc)file|requirements.*\.txt|setup\.py)$|\.(conf|properties)$/;
const TEMPLATE_FILE = /\.(html?|hbs|handlebars|mustache|ejs|pug|njk|liquid|j2|jinja2?|tmpl|tpl|template|twig|erb)$/i;
const KEY_FILE = /\.(pem|key|p12|pfx|jks|keystore|ppk)$|^id_(rsa|dsa|ecdsa|ed25519)$/i;

const listEntryFiles = (repository: Repository) => new Set(repository.memoize(listEntryPoints).map(({ file }) => file));

export function categorizeFile(repository: Repository, file: string) {
  const name = posix.basename(file);
  if (isTestOrFixture(file)) return 'test';
  if (repository.memoize(listEntryFiles).has(file)) return 'core';
  const format = getDocumentFormat(file);
  if (format ? format !== 'html' || /(^|\/)docs?\//.test(file) : DOCS_FILE.test(name)) return 'docs';
  if (getConfigFormat(file) || isLockfile(file) || MANIFEST_PARSERS.has(name) || CONFIG_FILE.test(name))
    return 'config';
  if (TEMPLATE_FILE.test(name)) return 'template';
  return getLanguage(file) ? 'source' : 'unknown';
}

function rateRisk(file: string, category: string, lines: number) {
  if (KEY_FILE.test(posix.basename(file)) || (isEnvFile(file) && !isEnvExample(file))) return 'critical';
  if (category === 'core') return 'high';
  return category === 'config' || lines > 500 ? 'medium' : 'low';
}

const NEWLINE = 0x0a;

/** Zero for a binary file. Reads in chunks, since the caller may allow files of any size. */
function countLines(file: string, buffer: Buffer): number {
  const descriptor = fs.openSync(file, 'r');
  try {
    let [lines, last] = [0, NEWLINE];
    for (let size = fs.readSync(descriptor, buffer); size > 0; size = fs.readSync(descriptor, buffer)) {
      const chunk = buffer.subarray(0, size);
      if (chunk.includes(0)) return 0;
      for (let at = chunk.indexOf(NEWLINE); at >= 0; at = chunk.indexOf(NEWLINE, at + 1)) lines++;
      last = chunk.readUInt8(size - 1);
    }
    return lines + Number(last !== NEWLINE);
  } finally {
    fs.closeSync(descriptor);
  }
}

export const inventoryManifestTool = defineInventoryTool(
  inventoryManifest,
  'manifest',
  async ({ analysis_depth }, repository) => {
    const sources = await repository.parseInChildren(
      'source',
      analysis_depth === 'quick' ? [] : repository.listPaths(isModule),
    );
    const resolver = repository.memoize(createResolver);
    const buffer = Buffer.allocUnsafe(64 * KB);
    const files = [];
    for (const { path, stats } of repository.files.values()) {
      // Yield now and then, so that the process can answer other calls.
      if (files.length % 200 === 0) await nextTurn();
      let lines = 0;
      try {
        lines = countLines(`${repository.project.root}/${path}`, buffer);
      } catch (error) {
        repository.warn(path, describeReadError(error));
      }
      const category = categorizeFile(repository, path);
      const imports = sources.get(path)?.imports ?? [];
      files.push({
        path,
        name: posix.basename(path),
        extension: posix.extname(path),
        size: stats.size,
        lines,
        last_modified: stats.mtime.toISOString(),
        category,
        risk_level: rateRisk(path, category, lines),
        dependencies: uniqueSorted(imports.flatMap((specifier) => resolver.resolvePackage(path, specifier) ?? [])),
      });
    }
    const metrics = {
      total_files: files.length,
      total_size: sum(files.map(({ size }) => size)),
      total_lines: sum(files.map(({ lines }) => lines)),
      file_categories: Object.fromEntries(countOccurrences(files.map(({ category }) => category))),
      risk_distribution: Object.fromEntries(countOccurrences(files.map(({ risk_level }) => risk_level))),
      language_breakdown: Object.fromEntries(countLanguages(repository)),
    };
    return { metrics, analysis_depth, files };
  },
  ({ exclude_dirs, max_file_size }) => ({ skipFolders: exclude_dirs, maxFileBytes: max_file_size }),
);
