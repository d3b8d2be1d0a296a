// The whole vault for the page, in parts with versions, so that an edit costs only the part that it touched.
import { randomUUID } from 'node:crypto';
import path from 'node:path';
import { groupBy } from '../../../shared/collections.ts';
import type { OutputOf } from '../../../shared/operations/index.ts';
import { digest } from '../../platform/digest.ts';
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
const projectVersions = new WeakMap<ProjectFile, string>();

/** Whether a `+` word is a tag can depend on which projects there are, hence `filenames`. */
function listPart({ isProject }: View, list: List, filenames: string): ListPart {
  const known = listParts.get(list);
  if (known?.filenames === filenames) return known;
  const inFile = list.open.map((task) => {
    const { projects } = task.parts(isProject);
    return Object.assign(toAction(task, isProject), projects.length > 1 && { projects });
  });
  const items = list.place.state === 'inbox' ? oldestFirst(inFile) : inFile;
  const isSame = known && JSON.stringify(known.items) === JSON.stringify(items);
  const part = { items, filenames, version: isSame ? known.version : randomUUID() };
  listParts.set(list, part);
  return part;
}

function versionOf(project: ProjectFile): string {
  const version = projectVersions.get(project) ?? randomUUID();
  projectVersions.set(project, version);
  return version;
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

export function mirror(view: View, knownVersions: string[]): Omit<Mirror, 'reviewDays'> {
  const { lists, config } = view;
  const known = new Set(knownVersions);
  const projects = view.projects.read();
  const filenames = digest(projects.map(({ filename }) => filename).join('/'));
  const shelves = groupBy(projects, ({ folder, areaFolder }) => `${folder}/${areaFolder}`);
  const listed = (project: ProjectFile) => ({
    ...toProject(view, project),
    path: project.path,
    descoped: project.field('descoped'),
    repo: project.field('repo'),
  });

  return {
    root: config.root,
    listsFolder: path.join(config.dir, ACTIONS_FOLDER),
    lists: lists.read([...lists.places(), lists.inbox]).map((list) => {
      const { version, items } = listPart(view, list, filenames);
      return known.has(version) ? { version } : { version, items };
    }),
    shelves: [...shelves.values()].map((shelf) => {
      const version = digest(JSON.stringify(config.areas) + shelf.map(versionOf).join());
      return known.has(version) ? { version } : { version, items: shelf.map(listed) };
    }),
    goals: goalsOf(view),
    contexts: lists.contextNames(),
    areas: config.areas,
    problems: troubles(view, projects).map((trouble) => ({ ...trouble, line: lineOfTrouble(trouble) })),
  };
}
