// What the steps of an edit will do, so that the screen can show it before the files have it.
import type { ActionItem, Intent, ProjectItem, Vault } from './items.ts';
import type { Guess } from './mirror.ts';
import { newKey } from './row-keys.ts';
import { readTyped, SPECIAL_LISTS, type Tokens } from './tokens.ts';

const given = <Fields extends object>(fields: Fields) =>
  Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined)) as Partial<Fields>;

function placed(context: string | undefined): Pick<ActionItem, 'context' | 'state' | 'file_path'> {
  if (!context) return { context: null, state: 'inbox', file_path: 'inbox.md' };
  const state = SPECIAL_LISTS.get(context);
  return { context, state: state ?? 'next', file_path: `${state ? '' : 'contexts/'}${context}.md` };
}

function newAction({ text, context, project, due, defer }: Tokens & { text: string }, date: string): ActionItem {
  const key = newKey();
  const tags = { project: project ?? null, due: due ?? null, defer: defer ?? null, run: null, rec: null };
  return { kind: 'action', key, id: key, text, date, line: '', line_number: 0, ...tags, ...placed(context) };
}

/** Ticks are left to `lingering`. */
export function foresee(steps: Intent[], vault: Vault, today: string): Guess {
  const added: ActionItem[] = [];
  const patches = new Map<string | undefined, Partial<ActionItem> | 'gone'>();
  const projectPatches = new Map<string, Partial<ProjectItem>>();
  for (const step of steps) {
    if (step.do === 'add') added.push(newAction(step, today));
    if (step.do === 'capture') added.push(newAction(readTyped(step.text, vault, today), today));
    if (step.row && (step.do === 'delete' || step.do === 'create_project')) patches.set(step.row.key, 'gone');
    if (step.do === 'update') {
      const { do: _, id, row, context, ...fields } = step;
      patches.set(row?.key, { ...given(fields), ...(context && placed(context)) });
    }
    if (step.do === 'update_project' || step.do === 'move_project') {
      const { do: _, filename, ...fields } = step;
      projectPatches.set(filename, given(fields));
    }
  }

  function actions(before: ActionItem[]): ActionItem[] {
    const awaited = added.filter(({ key }) => !before.some((action) => action.key === key));
    // The inbox grows downwards. Every other list has its newest at the top.
    const top = awaited.filter(({ state }) => state !== 'inbox');
    const rest: ActionItem[] = [];
    for (const action of before) {
      const patch = patches.get(action.key);
      if (patch === 'gone') continue;
      const moves = patch?.file_path !== undefined && patch.file_path !== action.file_path;
      (moves ? top : rest).push(patch ? { ...action, ...patch } : action);
    }
    return top.concat(
      rest,
      awaited.filter(({ state }) => state === 'inbox'),
    );
  }

  const projects = (before: ProjectItem[]) =>
    before.map((one) => (projectPatches.has(one.filename) ? { ...one, ...projectPatches.get(one.filename) } : one));

  return { added, ...(added.length + patches.size > 0 && { actions }), ...(projectPatches.size > 0 && { projects }) };
}

/** Keeps the ticked rows where they were, each before the row that then followed it. */
export function lingering(ticked: ReadonlySet<string | undefined>, shown: ActionItem[]): Guess {
  const before = new Map<string | undefined, ActionItem[]>();
  let run: ActionItem[] = [];
  for (const action of shown) {
    if (ticked.has(action.key)) run.push({ ...action, leaving: true });
    else if (run.length > 0 && !action.leaving) {
      before.set(action.key, run);
      run = [];
    }
  }
  function lingers(actions: ActionItem[]): ActionItem[] {
    const all: ActionItem[] = [];
    for (const action of actions) {
      for (const gone of before.get(action.key) ?? []) all.push(gone);
      if (!ticked.has(action.key)) all.push(action);
    }
    return all.concat(run);
  }
  return { lingers };
}
