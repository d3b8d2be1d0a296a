import path from 'node:path';
import { requireFolder } from '../config.ts';
import { pathInside } from '../documents.ts';
import { isBlank } from '../format/lines.ts';
import { escapeInline, forEachProseLine, sectionHeading } from '../format/markdown.ts';
import { fold, oneLine } from '../format/text.ts';
import type { Edit } from '../store.ts';
import type { ReportLink } from '../types.ts';

const asDestination = (file: string) =>
  file
    .split(path.sep)
    .join('/')
    .replace(/[\s()<>%#?\\]/g, (char) => ({ '(': '%28', ')': '%29' })[char] ?? encodeURIComponent(char));

/** Adds the link as the last line of the project's `## Reports`. */
export function linkReport(edit: Edit, filename: string, { relativePath, text, date }: ReportLink): void {
  requireFolder(edit.config.dir);
  const project = edit.projects.withFilename(filename);
  if (!project) return;
  const draft = edit.drafts.open(project.path, { keepsBytes: true });
  const { lines } = draft;
  const destination = asDestination(path.relative(path.dirname(project.path), pathInside(edit, relativePath)));
  if (draft.text.includes(`](${destination})`)) return;

  const headings: { index: number; isReports: boolean }[] = [];
  const proseEnd = forEachProseLine(lines, draft.frontMatter.lineCount, (line, index) => {
    const heading = sectionHeading(line);
    if (heading) headings.push({ index, isReports: heading.level === 2 && fold(heading.title) === 'reports' });
  });
  const link = `- ${date} [${escapeInline(oneLine(text))}](${destination})`;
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
