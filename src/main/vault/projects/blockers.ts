import { groupBy } from '../../../shared/collections.ts';
import { TarmacError } from '../../../shared/errors.ts';
import { isTagged, listOpenTasks } from '../actions/queries.ts';
import { ActionList, type ListFile, type Task } from '../catalog/action-list.ts';
import type { ProjectFile } from '../catalog/project-index.ts';
import type { VaultEdit } from '../write/store.ts';

const SPECIAL_SECTIONS: Partial<Record<ListFile['state'], string>> = {
  waiting: 'Waiting For',
  incubating: 'Incubating',
  deferred: 'Deferred',
};
const SECTION_ORDER = [...Object.keys(SPECIAL_SECTIONS), 'next'];

/** An action that this same edit resolves blocks nothing. */
function findBlockers(edit: VaultEdit, { filename }: ProjectFile): Task[] {
  const lists = edit.lists.readOrFail(edit.lists.projectListFiles()).map((list) => {
    const text = edit.drafts.plannedText(list.file.path);
    return text === undefined ? list : new ActionList(list.file, { text });
  });
  return listOpenTasks(edit, lists).filter(isTagged(edit, filename));
}

export function assertNoOpenActions(edit: VaultEdit, project: ProjectFile, doing: string): void {
  const count = findBlockers(edit, project).length;
  if (count === 0) return;
  throw new TarmacError(
    'blocked',
    `Project '${project.title}' has incomplete 0k actions. Must complete or remove all actions before ${doing}. Found ${count} blocking items.`,
  );
}

export function assertCompletable(edit: VaultEdit, project: ProjectFile): void {
  const blockers = findBlockers(edit, project);
  if (blockers.length === 0) return;
  const bullet = (task: Task) => {
    const { date, text } = task.parts(edit.isProject);
    return `  • ${date ? `[${date}] ` : ''}${text}`;
  };
  const sections = [...groupBy(blockers, ({ list }) => list.file)]
    .sort(([a], [b]) => SECTION_ORDER.indexOf(a.state) - SECTION_ORDER.indexOf(b.state))
    .map(
      ([{ state, filePath }, tasks]) =>
        `${SPECIAL_SECTIONS[state] ?? 'Next Actions'} (${filePath}):\n${tasks.map(bullet).join('\n')}`,
    );
  const count = `${blockers.length} open ${blockers.length === 1 ? 'item' : 'items'}`;
  const paragraphs = [
    `Cannot complete project '${project.title}' - ${count} at 0k horizon:`,
    ...sections,
    'Complete or remove these items before completing the project.',
  ];
  throw new TarmacError('blocked', paragraphs.join('\n\n'));
}
