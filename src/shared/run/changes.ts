// What a run has changed in its folder, and what a person says about it.
import { z } from 'zod';
import { pluralize } from '../format-text.ts';
import { splitLines } from '../markdown.ts';

const counts = { additions: z.number(), deletions: z.number() };

const changedFileSchema = z.object({
  path: z.string(),
  /** Of a renamed file. */
  oldPath: z.string().optional(),
  status: z.enum(['added', 'modified', 'deleted', 'renamed']),
  ...counts,
  /** A unified diff, with git's header. */
  patch: z.string().optional(),
  /** Why there is no patch. One that is `on_request` comes when asked for by its path, if it is not too large then. */
  omitted: z.enum(['binary', 'too_large', 'on_request']).optional(),
});

export const changesSchema = z.object({
  files: z.array(changedFileSchema),
  /** These count every file, also where `files` has been cut short. */
  fileCount: z.number(),
  ...counts,
});

export type ChangedFile = z.infer<typeof changedFileSchema>;
export type Changes = z.infer<typeof changesSchema>;

export const summarizeChanges = ({ fileCount, additions, deletions }: Changes): string =>
  fileCount === 0
    ? 'No file changed'
    : `${pluralize(fileCount, 'file')} changed, ${pluralize(additions, 'line')} added and ${deletions.toLocaleString('en')} removed`;

export interface LineComment {
  /** Of a file, or the title of a part of the plan. */
  path: string;
  /** The first of the selected lines, from 1. */
  line: number;
  /** The line is one that the diff removes, so it is numbered as in the old file. */
  removed?: boolean;
  quote: string;
  comment: string;
}

function formatComment({ path, line, removed, quote, comment }: LineComment): string {
  const place = `${splitLines(path).join(' ')}:${line}${removed ? ' (removed)' : ''}`;
  const quoted = quote.trim() ? splitLines(quote.trimEnd()).map((text) => `> ${text}`.trimEnd()) : [];
  // Without the blank line, Markdown would take the comment for more of the quotation.
  return [place, ...quoted, '', comment.trim()].join('\n');
}

/** The reason of a rejection: a general `note`, then the comments in reading order. Blank ones are left out. */
export function formatRejectionReason(comments: readonly LineComment[], note = ''): string {
  const nonBlank = comments.filter(({ comment }) => comment.trim());
  const inOrder = nonBlank.sort((a, b) => a.path.localeCompare(b.path, 'en') || a.line - b.line);
  return [note.trim(), ...inOrder.map(formatComment)].filter(Boolean).join('\n\n');
}
