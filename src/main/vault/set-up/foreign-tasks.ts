// Reading the open tasks of Markdown notes and of todo.txt files.
import path from 'node:path';
import { isDay } from '../../../shared/days.ts';
import { TarmacError } from '../../../shared/errors.ts';
import { isInside } from '../../platform/files/read.ts';
import { ACTIONS_FOLDER } from '../catalog/lists.ts';
import { PROBLEM_TEXT, readSource, refusal, statOf } from '../catalog/source.ts';
import { FolderNode } from '../catalog/tree.ts';
import { BRIEFS_FOLDER } from '../catalog/view.ts';
import { readFrontMatter } from '../format/front-matter.ts';
import { Lines, splitLines, withoutBom } from '../format/lines.ts';
import { forEachProseLine, readCheckbox } from '../format/markdown.ts';
import { oneLine } from '../format/text.ts';

export interface ForeignTask {
  /** As it would follow a checkbox, with its own date first if it has one. */
  body: string;
  source: string;
}

const MARKDOWN = /\.(md|markdown)$/i;

function inNote(text: string, file: string): string[] {
  const link = `[[${oneLine(path.basename(file).replace(MARKDOWN, ''))}]]`;
  const bodies: string[] = [];
  forEachProseLine(new Lines(readFrontMatter(text).body), 0, (line) => {
    const checkbox = readCheckbox(line);
    if (checkbox?.mark === 'open') bodies.push(`${oneLine(checkbox.body)} ${link}`);
  });
  return bodies;
}

/** A priority stays in the text, behind the date, and the threshold `t:` becomes `defer:`. */
function inTodoTxt(text: string): string[] {
  const open = splitLines(withoutBom(text))
    .map(oneLine)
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
  const passedOver = [ownLists, path.join(dir, BRIEFS_FOLDER)];
  const stats = statOf(from);
  if (!stats) throw new TarmacError('not_found', `${from} does not exist`);
  if (isInside(ownLists, from)) throw new TarmacError('invalid_input', `${from} is in the vault's own action lists`);
  const enters = (folder: FolderNode) => !passedOver.includes(folder.path) && folder.name !== 'node_modules';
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
    const fileStats = statOf(file);
    if (!fileStats?.isFile()) return [];
    const { text, problem } = readSource(file, fileStats);
    if (problem && file === from) throw refusal(file, problem);
    if (problem) skipped.push({ file, reason: `it ${PROBLEM_TEXT[problem]}` });
    const bodies = problem ? [] : MARKDOWN.test(file) ? inNote(text, file) : inTodoTxt(text);
    return bodies.map((body) => ({ body, source: file }));
  });
  return { tasks, skipped };
}
