// The effect of an edit's steps on the listed actions and projects, which the page shows while the core writes them.
// What only the files can tell is left for the core's answer: a reopened or swept action, a new project, and the
// successor of an action that was handed off.
import { groupBy } from '../collections.ts';
import { buildMirroredAction, type MirroredAction } from './action.ts';
import { OPEN_BOX, readCheckbox } from './checkbox.ts';
import { ActionLine, parseLine } from './line.ts';
import {
  buildCapturedLine,
  buildNewLine,
  buildUpdatedLine,
  type Destination,
  isHandedOff,
  isInDestination,
  toSuccessorLine,
} from './line-edits.ts';
import { findListByName, findSection, type LineContext, type ListRef } from './lists.ts';
import { datesAfterMove, findProjectMove, type MirroredProject } from './project.ts';
import { sortInbox } from './rules.ts';
import type { Step } from './step-inputs.ts';

/** Unlike an action's `id`, its `key` lasts through an edit or a move. */
export type KeyedAction = MirroredAction & { key: string };

export interface ListedVault<Row extends KeyedAction = KeyedAction> {
  /** In action order, the inbox last. */
  listRefs: readonly ListRef[];
  actions: Row[];
  projects: readonly MirroredProject[];
}

/** What an edit changes in the listings. Applying it to listings that have the edit already does no harm. */
export interface StepEffects<Row extends KeyedAction> {
  /** By key: the action as it will be on its own line, or undefined if it leaves that line. */
  changed: Map<string, Row | undefined>;
  /** New and moved actions, in the order in which they are written. Their `line_number` is 0. */
  inserted: Row[];
  /** By path. */
  projects: Map<string, Partial<MirroredProject>>;
}

export function createLineContext({ listRefs, projects }: Omit<ListedVault, 'actions'>, today: string): LineContext {
  const filenames = new Set(projects.map(({ filename }) => filename));
  return {
    today,
    isProject: (filename) => filenames.has(filename),
    findList: (name) => findListByName(listRefs, name),
  };
}

function findProjectChanges(step: Step<'update_project' | 'move_project'>, project: MirroredProject, today: string) {
  if (step.do === 'move_project') {
    const move = findProjectMove(project.folder, step.folder);
    return move && { folder: step.folder, ...datesAfterMove(move, today) };
  }
  const { do: _, filename, path, ...fields } = step;
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined));
}

/** `toRow` gives an action its key: that of `before`, if it was there before or is that action's successor. */
export function previewSteps<Row extends KeyedAction>(
  steps: readonly Step[],
  vault: ListedVault<Row>,
  today: string,
  toRow: (action: MirroredAction, before?: Row) => Row,
): StepEffects<Row> {
  const effects: StepEffects<Row> = { changed: new Map(), inserted: [], projects: new Map() };
  const context = createLineContext(vault, today);
  const rowsById = new Map(vault.actions.map((row) => [row.id, row]));
  let rowsByLine: Map<string, Row> | undefined;

  function buildRow(margin: string, box: string, body: string, list: Destination, before?: Row): Row {
    const state = list.section ?? list.state;
    const location = {
      id: before?.id ?? '',
      lineNumber: before?.line_number ?? 0,
      line: margin + box + body,
      state,
      list,
    };
    return toRow(buildMirroredAction(parseLine(body, context.isProject), location, today), before);
  }

  function insert(box: string, body: ActionLine | string, list: Destination | undefined, before?: Row): void {
    if (before) effects.changed.set(before.key, undefined);
    if (list) effects.inserted.push({ ...buildRow('', box, String(body), list, before), line_number: 0 });
  }

  function findAction(id: string | undefined) {
    const row = rowsById.get(id ?? '');
    const checkbox = row && readCheckbox(row.line);
    const list = vault.listRefs.find(({ filePath }) => filePath === row?.file_path);
    return row && checkbox && list && { row, ...checkbox, list: { ...list, section: findSection(list, row.state) } };
  }

  function moveSubTasks({ file_path, line_number, lastLineNumber = 0 }: Row, to: ListRef): void {
    for (let number = line_number + 1; number <= lastLineNumber; number++) {
      rowsByLine ??= new Map(vault.actions.map((row) => [`${row.line_number} ${row.file_path}`, row]));
      const row = rowsByLine.get(`${number} ${file_path}`);
      const checkbox = row && readCheckbox(row.line);
      if (checkbox) insert(checkbox.box, checkbox.body, to, row);
    }
  }

  function update(step: Step<'update'>): void {
    const found = findAction(step.id);
    if (!found) return;
    const { row, margin, box, body, list } = found;
    const to = step.context === undefined ? undefined : context.findList(step.context);
    const line = buildUpdatedLine(body, step, { from: list, to }, context);
    if (!to || isInDestination(list, row.state, to)) {
      const { lastLineNumber } = row;
      effects.changed.set(row.key, { ...buildRow(margin, box, line.toString(), list, row), lastLineNumber });
      return;
    }
    insert(box, line, to, row);
    moveSubTasks(row, to);
  }

  function remove(id: string | undefined) {
    const found = findAction(id);
    if (found) effects.changed.set(found.row.key, undefined);
    return found;
  }

  function complete({ id, completion_date }: Step<'complete'>): void {
    const found = remove(id);
    if (!found || isHandedOff(found.row.run, found.list)) return;
    const successor = toSuccessorLine(new ActionLine(found.body, context), completion_date ?? today, today);
    if (successor) insert(OPEN_BOX, successor, found.list, found.row);
  }

  function changeProject(step: Step<'update_project' | 'move_project'>): void {
    const project = vault.projects.find(({ path, filename }) =>
      step.path ? path === step.path : filename === step.filename,
    );
    if (project) effects.projects.set(project.path, findProjectChanges(step, project, today) ?? {});
  }

  function preview(step: Step): unknown {
    switch (step.do) {
      case 'capture': {
        const { line, list = vault.listRefs.at(-1) } = buildCapturedLine(step.text, context);
        return insert(OPEN_BOX, line, list);
      }
      case 'add': {
        const list = context.findList(step.context);
        return list && insert(OPEN_BOX, buildNewLine(step, list, context), list);
      }
      case 'update':
        return update(step);
      case 'complete':
        return complete(step);
      case 'delete':
        return remove(step.id);
      case 'create_project':
        return remove(step.from);
      case 'update_project':
      case 'move_project':
        return changeProject(step);
      case 'reopen':
      case 'sweep':
      case 'review':
      case 'review_lists':
        return undefined;
    }
  }

  steps.forEach(preview);
  return effects;
}

/** The inbox grows downwards. Every other list has its newest at the top, or at the top of their section. */
function placeInList<Row extends KeyedAction>(list: ListRef, rows: Row[], inserted: Row[]): Row[] {
  if (list.state === 'inbox') {
    const writtenAt = ({ line_number }: Row) => line_number || Number.MAX_SAFE_INTEGER;
    return sortInbox(rows.sort((a, b) => writtenAt(a) - writtenAt(b)).concat(inserted));
  }
  let placed = rows;
  for (const [state, arrivals] of groupBy(inserted, (row) => row.state)) {
    const first = state === list.state ? 0 : placed.findIndex((row) => row.state === state);
    const at = first < 0 ? placed.length : first;
    placed = placed.slice(0, at).concat(arrivals, placed.slice(at));
  }
  return placed;
}

export function applyToActions<Row extends KeyedAction>(
  { changed, inserted }: StepEffects<Row>,
  { listRefs, actions }: Omit<ListedVault<Row>, 'projects'>,
): Row[] {
  if (changed.size + inserted.length === 0) return actions;
  const insertedKeys = new Set(inserted.map(({ key }) => key));
  const kept = actions.flatMap((row) =>
    insertedKeys.has(row.key) ? [] : changed.has(row.key) ? (changed.get(row.key) ?? []) : row,
  );
  const keptByFile = groupBy(kept, ({ file_path }) => file_path);
  const insertedByFile = groupBy(inserted, ({ file_path }) => file_path);
  return ([] as Row[]).concat(
    ...listRefs.map((list) =>
      placeInList(list, keptByFile.get(list.filePath) ?? [], insertedByFile.get(list.filePath) ?? []),
    ),
  );
}

export const applyToProjects = <Row extends MirroredProject>(
  effects: Pick<StepEffects<KeyedAction>, 'projects'>,
  projects: Row[],
): Row[] =>
  effects.projects.size === 0
    ? projects
    : projects.map((row) => (effects.projects.has(row.path) ? { ...row, ...effects.projects.get(row.path) } : row));
