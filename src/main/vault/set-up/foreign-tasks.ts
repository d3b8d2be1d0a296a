// Reading the open tasks of Markdown notes and of todo.txt files.
import path from 'node:path';
import { isDay } from '../../../shared/days.ts';
import { TarmacError } from '../../../shared/errors.ts';
import { readCheckbox } from '../../../shared/vault/checkbox.ts';
import { toOneLine } from '../../../shared/vault/text.ts';
import { isInside } from '../../platform/files/read.ts';
import { fileProblemError, PROBLEM_TEXT, readContent, tryStat } from '../catalog/file-content.ts';
import { ACTIONS_FOLDER } from '../catalog/list-index.ts';
import { FolderNode } from '../catalog/tree.ts';
import { BRIEFS_FOLDER } from '../catalog/view.ts';
import { readFrontMatter } from '../format/front-matter.ts';
import { Lines, splitFileLines, stripBom } from '../format/lines.ts';
import { forEachProseLine } from '../format/markdown.ts';

export interface ForeignTask {
  /** As it would follow a checkbox, with its own date first if it has one. */
  body: string;
  source: string;
}

const MARKDOWN = /\.(md|markdown)$/i;

function readNoteTasks(text: string, file: string): string[] {
  const link = `[[${toOneLine(path.basename(file).replace(MARKDOWN, ''))}]]`;
  const bodies: string[] = [];
  forEachProseLine(new Lines(readFrontMatter(text).body), 0, (line) => {
    const checkbox = readCheckbox(line);
    if (checkbox?.mark === 'open') bodies.push(`${toOneLine(checkbox.body)} ${link}`);
  });
  return bodies;
}

/** A priority goes behind the date, and the threshold `t:` becomes `defer:`. */
function readTodoTxtTasks(text: string): string[] {
  const open = splitFileLines(stripBom(text))
    .map(toOneLine)
    .filter((line) => line && !/^x\s/.test(line));
  return open.map((line) =>
    line
      .replace(/^(\([A-Z]\)) (\S{10})(?= )/, (whole, priority, day) => (isDay(day) ? `${day} ${priority}` : whole))
      .replace(/(?<!\S)t:(?=\d{4}-\d\d-\d\d(?!\S))/g, 'defer:'),
  );
}

/** `dir` is the execution-system folder. Its lists are tracked already, and its briefs quote them or are agents' words. */
export function readForeignTasks(from: string, dir: string) {
  const ownLists = path.join(dir, ACTIONS_FOLDER);
  const skippedFolders = [ownLists, path.join(dir, BRIEFS_FOLDER)];
  const stats = tryStat(from);
  if (!stats) throw new TarmacError('not_found', `${from} does not exist`);
  if (isInside(ownLists, from)) throw new TarmacError('invalid_input', `${from} is in the vault's own action lists`);
  const enters = (folder: FolderNode) => !skippedFolders.includes(folder.path) && folder.name !== 'node_modules';
  const listings = [...new FolderNode(from).walk(enters)];
  const notes = listings.flatMap(({ files, others }) => [
    ...files.map((node) => node.path),
    ...others.filter((file) => MARKDOWN.test(file)),
  ]);
  const todo = listings[0]?.others.find((file) => /^todo\.txt$/i.test(path.basename(file)));
  const files = stats.isDirectory() ? [...notes, todo ?? path.join(from, 'todo.txt')] : [from];

  const skipped = listings.flatMap(({ conflictCopies }) =>
    conflictCopies.map((file) => ({ file, reason: `it ${PROBLEM_TEXT.sync_conflict}` })),
  );
  const tasks = files.flatMap((file): ForeignTask[] => {
    const fileStats = tryStat(file);
    if (!fileStats?.isFile()) return [];
    const { text, problem } = readContent(file, fileStats);
    if (problem && file === from) throw fileProblemError(file, problem);
    if (problem) skipped.push({ file, reason: `it ${PROBLEM_TEXT[problem]}` });
    const bodies = problem ? [] : MARKDOWN.test(file) ? readNoteTasks(text, file) : readTodoTxtTasks(text);
    return bodies.map((body) => ({ body, source: file }));
  });
  return { tasks, skipped };
}
