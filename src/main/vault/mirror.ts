// The whole vault for the page, in parts with versions, so that an edit costs only the part that it touched.
import { randomUUID } from 'node:crypto';
import path from 'node:path';
import { groupBy } from '../../shared/collections.ts';
import type { OutputOf } from '../../shared/operations/index.ts';
import type { MirroredAction } from '../../shared/vault/action.ts';
import { buildMirroredAction } from '../../shared/vault/action.ts';
import { sortInbox } from '../../shared/vault/rules.ts';
import { jsonBytes } from '../platform/async/json-bytes.ts';
import { mapInSlices, runInSlices, yieldIfDue } from '../platform/async/slices.ts';
import { digest } from '../platform/files/digest.ts';
import { type ActionList, locateTask, type Task } from './catalog/action-list.ts';
import { readContent, tryStat } from './catalog/file-content.ts';
import { ACTIONS_FOLDER } from './catalog/list-index.ts';
import type { ProjectFile } from './catalog/project-index.ts';
import type { VaultView } from './catalog/view.ts';
import { Lines } from './format/lines.ts';
import { findEndOfNotes } from './format/notes.ts';
import { readGoals } from './projects/goals.ts';
import { toProject } from './projects/queries.ts';
import { findProblemFiles } from './review/audits.ts';

type Mirror = OutputOf<'mirror_vault'>;
type ListPart = Required<Mirror['lists'][number]>;

// The index makes a new object of a file only when its text changes.
const listParts = new WeakMap<ActionList, ListPart & { cacheKey: string }>();
const projectVersions = new WeakMap<ProjectFile, number>();
let lastProjectVersion = 0;
// A page may outlive the process whose versions it holds.
const PROCESS_ID = randomUUID();

function mirrorAction({ isProject, today }: VaultView, task: Task, lines: () => Lines): MirroredAction {
  const action = buildMirroredAction(task.parts(isProject), locateTask(task), today);
  const next = task.list.tasks[task.position + 1];
  const end = next?.margin ? findEndOfNotes(lines(), task.index) : 0;
  if (next && next.index < end) action.lastLineNumber = end;
  return action;
}

/** `cacheKey` stands for what else a list's actions depend on: the day, and which projects there are. */
async function buildListPart(view: VaultView, list: ActionList, cacheKey: string): Promise<ListPart> {
  const known = listParts.get(list);
  if (known?.cacheKey === cacheKey) return known;
  await runInSlices(list.findDuplicates());
  let lines: Lines | undefined;
  const getLines = () => {
    lines ??= new Lines(list.text);
    return lines;
  };
  const inFile = await mapInSlices(list.open, (task) => mirrorAction(view, task, getLines));
  const items = list.file.state === 'inbox' ? sortInbox(inFile) : inFile;
  const isSame = known && (await jsonBytes(known.items)).equals(await jsonBytes(items));
  const part = { items, cacheKey, version: isSame ? known.version : randomUUID() };
  listParts.set(list, part);
  return part;
}

function getProjectVersion(project: ProjectFile): number {
  if (!projectVersions.has(project)) projectVersions.set(project, ++lastProjectVersion);
  return projectVersions.get(project) ?? 0;
}

function findProblemLine({ file, problem }: Mirror['problems'][number]): number | undefined {
  if (problem === 'front_matter') return 1;
  const stats = problem === 'encoding' && tryStat(file);
  const text = stats ? readContent(file, stats).text : '';
  return text.includes('\uFFFD') ? text.slice(0, text.indexOf('\uFFFD')).split('\n').length : undefined;
}

const listAllGoals = ({ goals }: VaultView) =>
  Object.values(goals).flatMap((folder) =>
    readGoals(folder).map(({ title, area, filename, file_path }) => ({
      title: title || filename,
      area,
      path: path.join(folder.path, file_path),
      active: folder === goals.active,
    })),
  );

export async function buildMirror(view: VaultView, knownVersions: string[]): Promise<Omit<Mirror, 'reviewDays'>> {
  const { config } = view;
  const known = new Set(knownVersions);
  // All that reads the index comes first, since the index may start the call again.
  const listFiles = [...view.lists.listFiles(), view.lists.inbox];
  const lists = view.lists.read(listFiles);
  const projects = view.projects.read();
  const goals = listAllGoals(view);
  const problems = findProblemFiles(view, projects).map((problemFile) => ({
    ...problemFile,
    line: findProblemLine(problemFile),
  }));
  await yieldIfDue();

  const cacheKey = view.today + digest(projects.map(({ filename }) => filename).join('/'));
  const actionParts: Mirror['lists'] = [];
  for (const list of lists) {
    const { version, items } = await buildListPart(view, list, cacheKey);
    actionParts.push(known.has(version) ? { version } : { version, items });
  }

  const mirrorProject = (project: ProjectFile) =>
    Object.assign(toProject(view, project), {
      path: project.path,
      descoped: project.field('descoped'),
      repo: project.field('repo'),
    });
  const projectParts: Mirror['shelves'] = [];
  for (const inArea of groupBy(projects, ({ folder, areaFolder }) => `${folder}/${areaFolder}`).values()) {
    await yieldIfDue();
    const version = digest(PROCESS_ID + JSON.stringify(config.areas) + inArea.map(getProjectVersion).join());
    projectParts.push(known.has(version) ? { version } : { version, items: await mapInSlices(inArea, mirrorProject) });
  }

  return {
    root: config.root,
    listsFolder: path.join(config.dir, ACTIONS_FOLDER),
    listRefs: listFiles.map(({ filePath, context, state }) => ({ filePath, context, state })),
    lists: actionParts,
    shelves: projectParts,
    goals,
    contexts: view.lists.contextNames(),
    areas: config.areas,
    problems,
  };
}
