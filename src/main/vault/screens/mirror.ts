// The whole vault for the page, in parts with versions, so that an edit costs only the part that it touched.
import { randomUUID } from 'node:crypto';
import path from 'node:path';
import { groupBy } from '../../../shared/collections.ts';
import type { OutputOf } from '../../../shared/operations/index.ts';
import { jsonBytes } from '../../platform/async/json-bytes.ts';
import { mapInSlices, runInSlices, yieldIfDue } from '../../platform/async/slices.ts';
import { digest } from '../../platform/files/digest.ts';
import { oldestFirst } from '../actions/queries.ts';
import { troubles } from '../audits.ts';
import { type List, toAction } from '../catalog/list.ts';
import { ACTIONS_FOLDER } from '../catalog/lists.ts';
import type { ProjectFile } from '../catalog/projects.ts';
import { readSource, statOf } from '../catalog/source.ts';
import type { View } from '../catalog/view.ts';
import { goalsIn } from '../projects/goals.ts';
import { toProject } from '../projects/queries.ts';

type Mirror = OutputOf<'mirror_vault'>;
type ListPart = Required<Mirror['lists'][number]>;

// The index makes a new object of a file only when its text changes.
const listParts = new WeakMap<List, ListPart & { filenames: string }>();
const projectVersions = new WeakMap<ProjectFile, number>();
let lastProjectVersion = 0;
// A page may outlive the process whose versions it holds.
const PROCESS_ID = randomUUID();

/** Whether a `+` word is a tag can depend on which projects there are, hence `filenames`. */
async function listPart({ isProject }: View, list: List, filenames: string): Promise<ListPart> {
  const known = listParts.get(list);
  if (known?.filenames === filenames) return known;
  await runInSlices(list.findTwins());
  const inFile = await mapInSlices(list.open, (task) => {
    const { projects } = task.parts(isProject);
    return Object.assign(toAction(task, isProject), projects.length > 1 && { projects });
  });
  const items = list.place.state === 'inbox' ? oldestFirst(inFile) : inFile;
  const isSame = known && (await jsonBytes(known.items)).equals(await jsonBytes(items));
  const part = { items, filenames, version: isSame ? known.version : randomUUID() };
  listParts.set(list, part);
  return part;
}

function versionOf(project: ProjectFile): number {
  if (!projectVersions.has(project)) projectVersions.set(project, ++lastProjectVersion);
  return projectVersions.get(project) ?? 0;
}

function lineOfTrouble({ file, problem }: Mirror['problems'][number]): number | undefined {
  if (problem === 'front_matter') return 1;
  const stats = problem === 'encoding' && statOf(file);
  const text = stats ? readSource(file, stats).text : '';
  return text.includes('\uFFFD') ? text.slice(0, text.indexOf('\uFFFD')).split('\n').length : undefined;
}

const goalsOf = ({ goals }: View) =>
  Object.values(goals).flatMap((folder) =>
    goalsIn(folder).map(({ title, area, filename, file_path }) => ({
      title: title || filename,
      area,
      path: path.join(folder.path, file_path),
      active: folder === goals.active,
    })),
  );

export async function mirror(view: View, knownVersions: string[]): Promise<Omit<Mirror, 'reviewDays'>> {
  const { config } = view;
  const known = new Set(knownVersions);
  // All that reads the index comes first, since the index may start the call again.
  const files = view.lists.read([...view.lists.places(), view.lists.inbox]);
  const projects = view.projects.read();
  const goals = goalsOf(view);
  const problems = troubles(view, projects).map((trouble) => ({ ...trouble, line: lineOfTrouble(trouble) }));
  await yieldIfDue();

  const filenames = digest(projects.map(({ filename }) => filename).join('/'));
  const lists: Mirror['lists'] = [];
  for (const list of files) {
    const { version, items } = await listPart(view, list, filenames);
    lists.push(known.has(version) ? { version } : { version, items });
  }

  const listed = (project: ProjectFile) =>
    Object.assign(toProject(view, project), {
      path: project.path,
      descoped: project.field('descoped'),
      repo: project.field('repo'),
    });
  const shelves: Mirror['shelves'] = [];
  for (const shelf of groupBy(projects, ({ folder, areaFolder }) => `${folder}/${areaFolder}`).values()) {
    await yieldIfDue();
    const version = digest(PROCESS_ID + JSON.stringify(config.areas) + shelf.map(versionOf).join());
    shelves.push(known.has(version) ? { version } : { version, items: await mapInSlices(shelf, listed) });
  }

  return {
    root: config.root,
    listsFolder: path.join(config.dir, ACTIONS_FOLDER),
    lists,
    shelves,
    goals,
    contexts: view.lists.contextNames(),
    areas: config.areas,
    problems,
  };
}
