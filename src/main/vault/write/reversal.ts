import { TarmacError } from '../../../shared/errors.ts';
import { findField } from '../format/front-matter.ts';
import { stripLineEnding } from '../format/lines.ts';
import { type FileChange, tryLstat } from './draft.ts';
import type { DraftSet } from './draft-set.ts';
import { planHunkReversal } from './hunks.ts';

export interface PastEdit {
  description: string;
  changes: FileChange[];
}

const NOTHING_TO_REVERSE = {
  undo: 'Nothing to undo: this client has made no change that is not undone',
  redo: 'Nothing to redo: this client has undone nothing since its last change',
};

const AFTER_FAILURE = {
  undo: 'That edit stays, and the next undo goes to the one before it.',
  redo: 'That edit stays undone.',
};

/**
 * Plans the reverse of the latest edit, or fails if any of its own lines has changed since. Such an edit leaves the
 * history, where it would block all the earlier ones.
 */
export function planReversal<Past extends PastEdit>(
  drafts: DraftSet,
  history: Past[],
  verb: keyof typeof NOTHING_TO_REVERSE,
): Past {
  const latest = history.at(-1);
  if (!latest) throw new TarmacError('not_found', NOTHING_TO_REVERSE[verb]);
  for (const change of latest.changes) {
    const file = change.movedTo ?? change.path;
    if ((change.isDeleted || tryLstat(file)) && reverseFileChange(drafts, file, change)) continue;
    history.pop();
    throw new TarmacError(
      'line_changed',
      `Cannot ${verb} "${latest.description}": ${file} has changed there since. ${AFTER_FAILURE[verb]}`,
    );
  }
  return latest;
}

function reverseFileChange(drafts: DraftSet, file: string, change: FileChange): boolean {
  const draft = drafts.open(file, { keepsBytes: true, template: change.emptiedTo });
  const splices = planHunkReversal(draft.lines, change.hunks, draft.frontMatter.lineCount);
  if (!splices || change.removedKeys.some((key) => findField(draft.frontMatter, key))) return false;

  draft.openEnd = change.openEnd;
  const hasNewEndings = draft.ending !== change.ending;
  for (const splice of splices) {
    if (hasNewEndings) draft.splice({ ...splice, lines: splice.lines.map(stripLineEnding) });
    else draft.spliceRaw(splice);
  }
  if (change.movedTo) draft.movedTo = change.path;
  // A file that the edit created goes with it, unless someone has since written in it.
  draft.isDeleted = draft.result === change.template;
  return draft.isChanged;
}
