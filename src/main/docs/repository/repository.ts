import fs from 'node:fs';
import { uniqueBy } from '../../../shared/collections.ts';
import type { Warning } from '../../../shared/docs/facts.ts';
import { digest } from '../../platform/files/digest.ts';
import { byCodePoint } from '../lists.ts';
import { Unparsable } from '../parsers/unparsable.ts';
import type { Project } from '../project.ts';
import { CRASH, readInProcesses } from '../reader/pool.ts';
import type { Answer, Job, Reader, Reading } from '../reader/readers.ts';
import { type Limits, listFiles, type ProjectFile, unreadable } from './file-set.ts';

interface Remembered {
  /** Empty if the file had changed so lately that it might change again within the same tick of the disk's clock. */
  stamp: string;
  digest: string;
  answer: Answer;
}

const COARSEST_TICK_MS = 2000;
const PROJECTS_REMEMBERED = 3;

/** By project, then by reader and path. The project used last comes last. */
const memory = new Map<string, Map<string, Remembered>>();

function memoryOf(root: string): Map<string, Remembered> {
  const known = memory.get(root) ?? new Map();
  memory.delete(root);
  memory.set(root, known);
  for (const old of [...memory.keys()].slice(0, -PROJECTS_REMEMBERED)) memory.delete(old);
  return known;
}

/** Reads take turns, so that a burst of calls starts few processes, and parses no file twice. */
let lastRead = Promise.resolve();

const stampOf = ({ ino, size, mtimeMs, ctimeMs }: fs.Stats) => `${ino} ${size} ${mtimeMs} ${ctimeMs}`;

/** Its byte order mark and a first character, as they look when read as UTF-8. */
const UTF_16 = /^\uFFFD{2}.?\0/s;

const textOrProblem = (text: string): Answer<string> =>
  text.includes('\0')
    ? { problem: UTF_16.test(text) ? 'is UTF-16. Save it as UTF-8' : 'is binary' }
    : { value: text.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n') };

/** One call's view of a project's files. Whatever cannot be read becomes a warning. */
export class Repository {
  readonly project: Project;
  private readonly limits?: Limits;
  private readonly problems: Warning[] = [];
  private readonly results = new Map<unknown, unknown>();
  private listed?: Map<string, ProjectFile>;

  constructor(project: Project, limits?: Limits) {
    this.project = project;
    this.limits = limits;
  }

  /** The file set, in order of path. */
  get files(): Map<string, ProjectFile> {
    this.listed ??= new Map(
      listFiles(this.project.root, (warning) => this.problems.push(warning), this.limits).map((file) => [
        file.path,
        file,
      ]),
    );
    return this.listed;
  }

  paths(fits: (file: string) => unknown = () => true): string[] {
    return [...this.files.keys()].filter((file) => fits(file));
  }

  warn(file: string, problem: string): void {
    this.problems.push({ file, problem });
  }

  get warnings(): Warning[] {
    return uniqueBy(this.problems, ({ file }) => file).sort((a, b) => byCodePoint(a.file, b.file));
  }

  /** Works something out once for the call. */
  once<Result>(measure: (repository: Repository) => Result): Result {
    if (!this.results.has(measure)) this.results.set(measure, measure(this));
    return this.results.get(measure) as Result;
  }

  private load(file: string): Answer<string> {
    try {
      return textOrProblem(fs.readFileSync(`${this.project.root}/${file}`, 'utf8'));
    } catch (error) {
      return { problem: unreadable(error) };
    }
  }

  private valueOf<Value>(file: string, answer: Answer<Value>): Value | undefined {
    if ('value' in answer) return answer.value;
    this.warn(file, answer.problem);
    return undefined;
  }

  /** Reads a file in this process: for small files, and parsers that are quick and cannot crash. */
  parse<Value>(file: string, parser: (text: string) => Value): Value | undefined {
    const text = this.valueOf(file, this.load(file));
    try {
      return text === undefined ? undefined : parser(text);
    } catch (error) {
      if (!(error instanceof Unparsable || error instanceof RangeError)) throw error;
      return this.valueOf<Value>(file, { problem: error instanceof Unparsable ? error.message : 'cannot be parsed' });
    }
  }

  /** Reads files in other processes, unless they are as they were last time. `texts` stand in for the disk. */
  read<Name extends Reader>(
    reader: Name,
    files: string[],
    texts?: Map<string, string>,
  ): Promise<Map<string, Reading<Name>>> {
    const turn = lastRead.then(() => this.readNow(reader, files, texts));
    lastRead = turn.then(
      () => {},
      () => {},
    );
    return turn;
  }

  private async readNow<Name extends Reader>(reader: Name, files: string[], texts?: Map<string, string>) {
    const known = memoryOf(this.project.root);
    const keyOf = (file: string) => `${reader} ${file}`;
    const statsOf = (file: string) => (texts ? undefined : this.listed?.get(file)?.stats);
    const answers = new Map<string, Answer>();
    const stale = files.filter((file) => {
      const [stats, last] = [statsOf(file), known.get(keyOf(file))];
      if (stats && last?.stamp === stampOf(stats)) answers.set(file, last.answer);
      return !answers.has(file);
    });

    const seen = new Map<string, Omit<Remembered, 'answer'>>();
    const fresh = await readInProcesses(stale.length, (index): Job | Answer => {
      const file = stale[index] as string;
      const [stats, given, last] = [statsOf(file), texts?.get(file), known.get(keyOf(file))];
      const isSettled = stats && Date.now() - stats.ctimeMs > COARSEST_TICK_MS;
      const loaded = given === undefined ? this.load(file) : textOrProblem(given);
      if (!('value' in loaded)) return loaded;
      const mark = { stamp: isSettled ? stampOf(stats) : '', digest: digest(loaded.value) };
      seen.set(file, mark);
      return last?.digest === mark.digest ? last.answer : { reader, file, text: loaded.value };
    });
    for (const [index, file] of stale.entries()) {
      const [answer, mark] = [fresh[index] as Answer, seen.get(file)];
      answers.set(file, answer);
      if (mark && answer !== CRASH) known.set(keyOf(file), { ...mark, answer });
    }
    if (this.listed && !this.limits)
      for (const key of known.keys()) if (!this.listed.has(key.slice(key.indexOf(' ') + 1))) known.delete(key);

    const readings = new Map<string, Reading<Name>>();
    for (const file of files) {
      const value = this.valueOf(file, answers.get(file) as Answer<Reading<Name>>);
      if (value !== undefined) readings.set(file, value);
    }
    return readings;
  }
}
