import { TarmacError } from '../../../shared/errors.ts';
import { fieldNamed } from '../format/front-matter.ts';
import { withoutEnding } from '../format/lines.ts';
import { entryAt, type FileChange } from './draft.ts';
import type { Drafts } from './drafts.ts';
import { reversal } from './hunks.ts';

export interface PastEdit {
  description: string;
  changes: FileChange[];
}

/** Plans the reverse of an edit, or fails if any of its own lines has changed since. */
export function planUndo(drafts: Drafts, { description, changes }: PastEdit): void {
  for (const change of changes) {
    const file = change.movedTo ?? change.path;
    if (entryAt(file) && reverse(drafts, file, change)) continue;
    throw new TarmacError('line_changed', `Cannot undo "${description}": ${file} has changed there since`);
  }
}

function reverse(drafts: Drafts, file: string, change: FileChange): boolean {
  const draft = drafts.open(file);
  const splices = reversal(draft.lines, change.hunks, draft.frontMatter.lineCount);
  if (!splices || change.removedKeys.some((key) => fieldNamed(draft.frontMatter, key))) return false;

  draft.openEnd = change.openEnd;
  const hasNewEndings = draft.ending !== change.ending;
  for (const splice of splices) {
    if (hasNewEndings) draft.splice({ ...splice, lines: splice.lines.map(withoutEnding) });
    else draft.spliceRaw(splice);
  }
  if (change.movedTo) draft.movedTo = change.path;
  // A file that the edit created goes with it, unless someone has since written in it.
  draft.isDeleted = draft.result === change.template;
  return draft.isChanged;
}
