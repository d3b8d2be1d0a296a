// Which projects and lists are due for review, and marking them as reviewed.
import { messageOf, TarmacError } from '../../../shared/errors.ts';
import { pluralize } from '../../../shared/format-text.ts';
import type { OutputOf } from '../../../shared/operations/index.ts';
import { toContextName } from '../../../shared/vault/lists.ts';
import { daysSinceReview, OPEN_FOLDERS, selectForReview } from '../../../shared/vault/rules.ts';
import type { StepInput } from '../../../shared/vault/step-inputs.ts';
import { nfc } from '../../../shared/vault/text.ts';
import { areaFilter, getAreaName, toProjectName } from '../catalog/areas.ts';
import { compareFolderThenTitle } from '../catalog/project-index.ts';
import { CallPostponed } from '../catalog/sliced-runner.ts';
import type { VaultView } from '../catalog/view.ts';
import { type FrontMatter, fieldValue } from '../format/front-matter.ts';
import type { VaultEdit } from '../write/store.ts';

function dueForReview<File extends { frontMatter: FrontMatter }, Name>(
  { today }: VaultView,
  files: File[],
  intervalDays: number,
  toName: (file: File) => Name,
) {
  const items = files.map((file) => ({
    ...toName(file),
    last_reviewed: fieldValue(file.frontMatter, 'last_reviewed'),
  }));
  return selectForReview(items, today, intervalDays).map((item) =>
    Object.assign(item, { days_since_review: daysSinceReview(item, today) }),
  );
}

export const listProjectsToReview = (view: VaultView, intervalDays: number) =>
  dueForReview(view, view.projects.read(OPEN_FOLDERS).sort(compareFolderThenTitle), intervalDays, toProjectName);

export const listListsToReview = (view: VaultView, intervalDays: number) =>
  dueForReview(view, view.lists.read(), intervalDays, ({ file }) => ({ file: file.name }));

function selectFiles(view: VaultView, input: StepInput<'review'>): string[] {
  const { target_type: target, filter_folder: folder = 'all', filter_names = [] } = input;
  const names = new Set(filter_names.map((name) => nfc(name.trim())));
  const contexts = new Set([...names].map((name) => toContextName(name.replace(/\.md$/, ''))));
  const isInArea = areaFilter(input.filter_area);

  const projects = target === 'actions' ? [] : view.projects.read(folder === 'all' ? OPEN_FOLDERS : [folder]);
  const lists = target === 'projects' ? [] : view.lists.read().map(({ file }) => file);
  const titles = new Set(projects.map(({ nfcTitle }) => nfcTitle));
  // As everywhere, a filename counts only where no project has that title.
  const isNamed = (title: string, filename: string) =>
    names.has(title) || (names.has(filename) && !titles.has(filename));
  return [
    ...projects.filter(
      (project) =>
        isInArea(getAreaName(view, project)) && (names.size === 0 || isNamed(project.nfcTitle, project.filename)),
    ),
    ...lists.filter(({ context }) => names.size === 0 || contexts.has(context ?? '')),
  ].map(({ path }) => path);
}

export function markReviewed(edit: VaultEdit, input: StepInput<'review'>): OutputOf<'update_review_dates'> {
  const files = selectFiles(edit, input);
  const skipped = files.flatMap((file) => {
    try {
      const draft = edit.drafts.open(file);
      draft.assertWritable();
      // Two links to one file share a draft.
      if (!draft.isChanged) draft.setFields({ last_reviewed: edit.today });
      return [];
    } catch (error) {
      if (error instanceof CallPostponed) throw error;
      return { file, reason: messageOf(error).replace(file, 'it') };
    }
  });
  const count = files.length - skipped.length;
  edit.description = `Mark ${pluralize(count, 'item')} as reviewed`;
  return { count, date: edit.today, skipped };
}

export function markListsReviewed(edit: VaultEdit, { names }: StepInput<'review_lists'>): void {
  const [skipped] = markReviewed(edit, { target_type: 'actions', filter_folder: 'all', filter_names: names }).skipped;
  if (skipped) throw new TarmacError('io_error', `Cannot mark ${skipped.file} as reviewed: ${skipped.reason}`);
}
