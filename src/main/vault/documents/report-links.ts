import path from 'node:path';
import { foldCase, toOneLine } from '../../../shared/vault/text.ts';
import { assertFolderExists } from '../config/config.ts';
import { isBlank } from '../format/lines.ts';
import { escapeLinkText, forEachProseLine, readSectionHeading } from '../format/markdown.ts';
import type { VaultEdit } from '../write/store.ts';
import { resolveInVault } from './documents.ts';

export interface ReportLink {
  /** Of the report, from the execution-system folder. */
  relativePath: string;
  text: string;
  date: string;
}

const toLinkDestination = (file: string) =>
  file
    .split(path.sep)
    .join('/')
    .replace(/[\s()<>%#?\\]/g, (char) => ({ '(': '%28', ')': '%29' })[char] ?? encodeURIComponent(char));

/** Adds the link as the last line of the project's `## Reports`. */
export function linkReport(edit: VaultEdit, filename: string, { relativePath, text, date }: ReportLink): void {
  assertFolderExists(edit.config.dir);
  const project = edit.projects.findByFilename(filename);
  if (!project) return;
  const draft = edit.drafts.open(project.path, { keepsBytes: true });
  const { lines } = draft;
  const destination = toLinkDestination(path.relative(path.dirname(project.path), resolveInVault(edit, relativePath)));
  if (draft.text.includes(`](${destination})`)) return;

  const headings: { index: number; isReports: boolean }[] = [];
  const proseEnd = forEachProseLine(lines, draft.frontMatter.lineCount, (line, index) => {
    const heading = readSectionHeading(line);
    if (heading) headings.push({ index, isReports: heading.level === 2 && foldCase(heading.title) === 'reports' });
  });
  const link = `- ${date} [${escapeLinkText(toOneLine(text))}](${destination})`;
  const position = headings.findIndex(({ isReports }) => isReports);
  if (position < 0) {
    const gap = isBlank(lines.at(proseEnd - 1)) ? [] : [''];
    draft.splice({ start: proseEnd, count: 0, lines: [...gap, '## Reports', '', link] });
    return;
  }
  let start = headings[position + 1]?.index ?? proseEnd;
  while (isBlank(lines.at(start - 1))) start--;
  draft.splice({ start, count: 0, lines: [link] });
}
