// What the steps of an edit will do, so that the screen can show it before the files have it.
import type { ActionItem, EditStep, ProjectItem, Vault } from './items.ts';
import { type LineTokens, parseTypedLine, SPECIAL_LISTS } from './tokens.ts';

const omitUndefined = <Fields extends object>(fields: Fields) =>
  Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined)) as Partial<Fields>;

function locateInList(context: string | undefined): Pick<ActionItem, 'context' | 'state' | 'file_path'> {
  if (!context) return { context: null, state: 'inbox', file_path: 'inbox.md' };
  const state = SPECIAL_LISTS.get(context);
  return { context, state: state ?? 'next', file_path: `${state ? '' : 'contexts/'}${context}.md` };
}

function createAction(
  { text, context, project, due, defer }: LineTokens & { text: string },
  date: string,
  key = '',
): ActionItem {
  const tags = { project: project ?? null, due: due ?? null, defer: defer ?? null, run: null, rec: null };
  return { kind: 'action', key, id: key, text, date, line: '', line_number: 0, ...tags, ...locateInList(context) };
}

/** The lists as they will be after the steps. A list that no step touches is the same array. Ticks are not applied. */
export function previewEdit(vault: Vault, steps: EditStep[], today: string): Pick<Vault, 'actions' | 'projects'> {
  const added: ActionItem[] = [];
  const patches = new Map<string | undefined, Partial<ActionItem> | 'gone'>();
  const projectPatches = new Map<string, Partial<ProjectItem>>();
  for (const step of steps) {
    if (step.do === 'add') added.push(createAction(step, today, step.newRowKey));
    if (step.do === 'capture') added.push(createAction(parseTypedLine(step.text, vault, today), today, step.newRowKey));
    if (step.row && (step.do === 'delete' || step.do === 'create_project')) patches.set(step.row.key, 'gone');
    if (step.do === 'update') {
      const { do: _, id, row, newRowKey, context, ...fields } = step;
      patches.set(row?.key, { ...omitUndefined(fields), ...(context && locateInList(context)) });
    }
    if (step.do === 'update_project' || step.do === 'move_project') {
      const { do: _, newRowKey, filename, ...fields } = step;
      projectPatches.set(filename, omitUndefined(fields));
    }
  }

  function patchActions(before: ActionItem[]): ActionItem[] {
    const unsaved = added.filter(({ key }) => !before.some((action) => action.key === key));
    // The inbox grows downwards. Every other list has its newest at the top.
    const top = unsaved.filter(({ state }) => state !== 'inbox');
    const rest: ActionItem[] = [];
    for (const action of before) {
      const patch = patches.get(action.key);
      if (patch === 'gone') continue;
      const moves = patch?.file_path !== undefined && patch.file_path !== action.file_path;
      (moves ? top : rest).push(patch ? { ...action, ...patch } : action);
    }
    return top.concat(
      rest,
      unsaved.filter(({ state }) => state === 'inbox'),
    );
  }

  const patchProjects = (before: ProjectItem[]) =>
    before.map((project) =>
      projectPatches.has(project.filename) ? { ...project, ...projectPatches.get(project.filename) } : project,
    );

  return {
    actions: added.length + patches.size > 0 ? patchActions(vault.actions) : vault.actions,
    projects: projectPatches.size > 0 ? patchProjects(vault.projects) : vault.projects,
  };
}

/** Returns a function that puts the ticked rows back where they were, each before the row that then followed it. */
export function keepLeavingRows(ticked: ReadonlySet<string | undefined>, shown: ActionItem[]) {
  const before = new Map<string | undefined, ActionItem[]>();
  let pendingRows: ActionItem[] = [];
  for (const action of shown) {
    if (ticked.has(action.key)) pendingRows.push({ ...action, leaving: true });
    else if (pendingRows.length > 0 && !action.leaving) {
      before.set(action.key, pendingRows);
      pendingRows = [];
    }
  }
  return (actions: ActionItem[]): ActionItem[] => {
    const all: ActionItem[] = [];
    for (const action of actions) {
      for (const gone of before.get(action.key) ?? []) all.push(gone);
      if (!ticked.has(action.key)) all.push(action);
    }
    return all.concat(pendingRows);
  };
}
