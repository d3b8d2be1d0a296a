// Which projects and lists are due for review, and marking them as reviewed.
import { daysBetween, isDay } from '../../shared/days.ts';
import { messageOf } from '../../shared/errors.ts';
import { pluralize } from '../../shared/format-text.ts';
import type { InputOf, OutputOf } from '../../shared/operations/index.ts';
import { asContext } from './catalog/lists.ts';
import { Postponed } from './catalog/pacer.ts';
import { byFolderThenTitle, LIVE_FOLDERS } from './catalog/projects.ts';
import type { View } from './catalog/view.ts';
import { type FrontMatter, fieldValue } from './format/front-matter.ts';
import { nfc } from './format/text.ts';
import { areaFilter, areaOf, nameOf } from './projects/areas.ts';
import type { Edit } from './store.ts';

/** Stalest first, then those whose date is missing or wrong. */
function dueForReview<File extends { frontMatter: FrontMatter }, Name>(
  { today }: View,
  files: File[],
  threshold: number,
  name: (file: File) => Name,
) {
  return files
    .map((file) => {
      const day = fieldValue(file.frontMatter, 'last_reviewed');
      return {
        ...name(file),
        last_reviewed: day,
        days_since_review: day && isDay(day) ? daysBetween(day, today) : null,
      };
    })
    .filter(({ days_since_review: days }) => days === null || days >= threshold)
    .sort(
      (a, b) => (b.days_since_review ?? Number.MIN_SAFE_INTEGER) - (a.days_since_review ?? Number.MIN_SAFE_INTEGER),
    );
}

export const projectsDue = (view: View, threshold: number) =>
  dueForReview(view, view.projects.read(LIVE_FOLDERS).sort(byFolderThenTitle), threshold, nameOf);

export const listsDue = (view: View, threshold: number) =>
  dueForReview(view, view.lists.read(), threshold, ({ place }) => ({ file: place.name }));

function chosenFiles(view: View, input: InputOf<'update_review_dates'>): string[] {
  const { target_type: target, filter_folder: folder = 'all', filter_names = [] } = input;
  const names = new Set(filter_names.map((name) => nfc(name.trim())));
  const contexts = new Set([...names].map((name) => asContext(name.replace(/\.md$/, ''))));
  const isInArea = areaFilter(input.filter_area);

  const projects = target === 'actions' ? [] : view.projects.read(folder === 'all' ? LIVE_FOLDERS : [folder]);
  const lists = target === 'projects' ? [] : view.lists.read().map(({ place }) => place);
  const titles = new Set(projects.map(({ nfcTitle }) => nfcTitle));
  // As everywhere, a filename counts only where no project has that title.
  const isNamed = (title: string, filename: string) =>
    names.has(title) || (names.has(filename) && !titles.has(filename));
  return [
    ...projects.filter(
      (one) => isInArea(areaOf(view, one)) && (names.size === 0 || isNamed(one.nfcTitle, one.filename)),
    ),
    ...lists.filter(({ context }) => names.size === 0 || contexts.has(context ?? '')),
  ].map(({ path }) => path);
}

export function markReviewed(edit: Edit, input: InputOf<'update_review_dates'>): OutputOf<'update_review_dates'> {
  const files = chosenFiles(edit, input);
  const skipped = files.flatMap((file) => {
    try {
      const draft = edit.drafts.open(file);
      draft.requireWritable();
      // Two links to one file share a draft.
      if (!draft.isChanged) draft.setFields({ last_reviewed: edit.today });
      return [];
    } catch (error) {
      if (error instanceof Postponed) throw error;
      return { file, reason: messageOf(error).replace(file, 'it') };
    }
  });
  const count = files.length - skipped.length;
  edit.description = `Mark ${pluralize(count, 'item')} as reviewed`;
  return { count, date: edit.today, skipped };
}
