import fs from 'node:fs';
import { LRUCache } from 'lru-cache';
import pLimit from 'p-limit';
import { uniqueBy } from '../../../shared/collections.ts';
import type { FileWarning } from '../../../shared/docs/facts.ts';
import { digest } from '../../platform/files/digest.ts';
import { byCodePoint } from '../data/sorting.ts';
import { ParseError } from '../formats/parse-error.ts';
import type { ProjectDirectory } from '../project/project-directory.ts';
import { CRASH_RESULT, readInProcesses } from '../reader/pool.ts';
import type { ReaderName, ReaderOutput, ReadJob, ReadResult } from '../reader/readers.ts';
import { describeReadError, type FileSetOptions, listFiles, type RepositoryFile } from './file-set.ts';

interface CachedResult {
  /**
   * The file's inode, size and times. Empty if it changed so recently that another change could leave its times the
   * same.
   */
  stamp: string;
  digest: string;
  result: ReadResult;
}

const MAX_TIMESTAMP_GRANULARITY_MS = 2000;
const MAX_CACHED_PROJECTS = 3;

/** By project root, then by reader and path. */
const projectCaches = new LRUCache<string, Map<string, CachedResult>>({
  max: MAX_CACHED_PROJECTS,
  memoMethod: () => new Map(),
});

/** One read runs at a time, so a burst of calls starts few processes and parses no file twice. */
const readQueue = pLimit(1);

const toStamp = ({ ino, size, mtimeMs, ctimeMs }: fs.Stats) => `${ino} ${size} ${mtimeMs} ${ctimeMs}`;

/** A UTF-16 byte order mark and first character, decoded as UTF-8. It only tells two kinds of unreadable file apart. */
const UTF_16 = /^\uFFFD{2}.?\0/s;

const normalizeText = (text: string): ReadResult<string> =>
  text.includes('\0')
    ? { problem: UTF_16.test(text) ? 'is UTF-16. Save it as UTF-8' : 'is binary' }
    : { value: text.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n') };

/** One call's view of a project's files. Whatever cannot be read becomes a warning. */
export class Repository {
  readonly project: ProjectDirectory;
  private readonly options?: FileSetOptions;
  private readonly allWarnings: FileWarning[] = [];
  private readonly memoized = new Map<unknown, unknown>();
  private fileSet?: Map<string, RepositoryFile>;

  constructor(project: ProjectDirectory, options?: FileSetOptions) {
    this.project = project;
    this.options = options;
  }

  /** The file set, in order of path. */
  get files(): Map<string, RepositoryFile> {
    this.fileSet ??= new Map(
      listFiles(this.project.root, (warning) => this.allWarnings.push(warning), this.options).map((file) => [
        file.path,
        file,
      ]),
    );
    return this.fileSet;
  }

  listPaths(matches: (file: string) => unknown = () => true): string[] {
    return [...this.files.keys()].filter((file) => matches(file));
  }

  warn(file: string, problem: string): void {
    this.allWarnings.push({ file, problem });
  }

  get warnings(): FileWarning[] {
    return uniqueBy(this.allWarnings, ({ file }) => file).sort((a, b) => byCodePoint(a.file, b.file));
  }

  /** Calls `compute` once for this repository, and returns the same result after that. */
  memoize<Result>(compute: (repository: Repository) => Result): Result {
    if (!this.memoized.has(compute)) this.memoized.set(compute, compute(this));
    return this.memoized.get(compute) as Result;
  }

  private readText(file: string): ReadResult<string> {
    try {
      return normalizeText(fs.readFileSync(`${this.project.root}/${file}`, 'utf8'));
    } catch (error) {
      return { problem: describeReadError(error) };
    }
  }

  private unwrapOrWarn<Value>(file: string, result: ReadResult<Value>): Value | undefined {
    if ('value' in result) return result.value;
    this.warn(file, result.problem);
    return undefined;
  }

  /** Parses a file in this process. Only for small files, and for parsers that are quick and cannot crash. */
  parseHere<Value>(file: string, parser: (text: string) => Value): Value | undefined {
    const text = this.unwrapOrWarn(file, this.readText(file));
    try {
      return text === undefined ? undefined : parser(text);
    } catch (error) {
      if (!(error instanceof ParseError || error instanceof RangeError)) throw error;
      return this.unwrapOrWarn<Value>(file, {
        problem: error instanceof ParseError ? error.message : 'cannot be parsed',
      });
    }
  }

  /**
   * Parses files in reader processes, reusing the results for unchanged files. `texts` replaces the contents on disk.
   */
  parseInChildren<Name extends ReaderName>(
    reader: Name,
    files: string[],
    texts?: Map<string, string>,
  ): Promise<Map<string, ReaderOutput<Name>>> {
    return readQueue(() => this.parseChanged(reader, files, texts));
  }

  private async parseChanged<Name extends ReaderName>(reader: Name, files: string[], texts?: Map<string, string>) {
    const cache = projectCaches.memo(this.project.root);
    const toCacheKey = (file: string) => `${reader} ${file}`;
    const getStats = (file: string) => (texts ? undefined : this.fileSet?.get(file)?.stats);
    const results = new Map<string, ReadResult>();
    const stale = files.filter((file) => {
      const [stats, cached] = [getStats(file), cache.get(toCacheKey(file))];
      if (stats && cached?.stamp === toStamp(stats)) results.set(file, cached.result);
      return !results.has(file);
    });

    const versions = new Map<string, Omit<CachedResult, 'result'>>();
    const fresh = await readInProcesses(stale.length, (index): ReadJob | ReadResult => {
      const file = stale[index] as string;
      const [stats, suppliedText, cached] = [getStats(file), texts?.get(file), cache.get(toCacheKey(file))];
      const isSettled = stats && Date.now() - stats.ctimeMs > MAX_TIMESTAMP_GRANULARITY_MS;
      const loaded = suppliedText === undefined ? this.readText(file) : normalizeText(suppliedText);
      if (!('value' in loaded)) return loaded;
      const version = { stamp: isSettled ? toStamp(stats) : '', digest: digest(loaded.value) };
      versions.set(file, version);
      return cached?.digest === version.digest ? cached.result : { reader, file, text: loaded.value };
    });
    for (const [index, file] of stale.entries()) {
      const [result, version] = [fresh[index] as ReadResult, versions.get(file)];
      results.set(file, result);
      if (version && result !== CRASH_RESULT) cache.set(toCacheKey(file), { ...version, result });
    }
    if (this.fileSet && !this.options)
      for (const key of cache.keys()) if (!this.fileSet.has(key.slice(key.indexOf(' ') + 1))) cache.delete(key);

    const outputs = new Map<string, ReaderOutput<Name>>();
    for (const file of files) {
      const value = this.unwrapOrWarn(file, results.get(file) as ReadResult<ReaderOutput<Name>>);
      if (value !== undefined) outputs.set(file, value);
    }
    return outputs;
  }
}
