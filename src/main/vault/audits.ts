import path from 'node:path';
import { isDay } from '../../shared/days.ts';
import type { OutputOf } from '../../shared/operations/index.ts';
import { type FileProblem, PROJECT_TYPES } from '../../shared/vault/project.ts';
import { openTasks } from './actions/queries.ts';
import { contextOf, type Task } from './catalog/list.ts';
import { byFolderThenTitle, LIVE_FOLDERS, type ProjectFile } from './catalog/projects.ts';
import type { View } from './catalog/view.ts';
import { fieldValue } from './format/front-matter.ts';
import { fold } from './format/text.ts';
import { nameOf } from './projects/areas.ts';

const PROJECT_FIELDS = ['area', 'title', 'type', 'created', 'last_reviewed'];
const LIST_FIELDS = ['title', 'last_reviewed'];
const DATE_FIELDS = ['created', 'last_reviewed', 'started', 'due', 'completed', 'descoped'];

interface Trouble {
  file: string;
  problem: FileProblem;
}

/** What was passed over in reading the lists or the projects. */
const passedOver = (shelf: View['lists'] | View['projects']): Trouble[] => [
  ...shelf.conflictCopies().map((file) => ({ file, problem: 'sync_conflict' as const })),
  ...shelf.unreadableFolders().map((file) => ({ file, problem: 'unreadable' as const })),
];

/** Every file that a person must look at. */
export function troubles({ lists, projects }: View, projectFiles = projects.read()): Trouble[] {
  const actionFiles = lists
    .read([...lists.places(), lists.inbox])
    .map(({ place, problem }) => ({ path: place.path, problem }));
  const unsound = [...actionFiles, ...projectFiles].flatMap(({ path: file, problem }) =>
    problem ? { file, problem } : [],
  );
  return [...unsound, ...passedOver(lists), ...passedOver(projects)];
}

function invalidFields({ config: { areas } }: View, project: ProjectFile) {
  const check = (field: string, isValid: (value: string) => boolean, reason: string) => {
    const value = project.field(field);
    return value === null || isValid(value) ? [] : [{ field, value, reason }];
  };
  const names = areas.map(({ name }) => name);
  return [
    ...check(
      'area',
      (area) => names.some((name) => fold(name) === fold(area)),
      `not in configured areas: ${names.join(', ')}`,
    ),
    ...check(
      'type',
      (type) => PROJECT_TYPES.some((known) => known === type),
      `must be one of: ${PROJECT_TYPES.join(', ')}`,
    ),
    ...DATE_FIELDS.flatMap((field) => check(field, isDay, 'invalid date format (must be YYYY-MM-DD)')),
  ];
}

export function projectIssues(view: View): OutputOf<'audit_projects'>['issues'] {
  const issues = view.projects
    .read()
    .sort(byFolderThenTitle)
    .map((project) => ({
      file: project.path,
      missing_fields: PROJECT_FIELDS.filter((field) => project.field(field) === null),
      invalid_fields: invalidFields(view, project),
      problem: project.problem,
    }));
  return [
    ...issues.filter((issue) => issue.problem || issue.missing_fields.length > 0 || issue.invalid_fields.length > 0),
    ...passedOver(view.projects).map((trouble) => ({ ...trouble, missing_fields: [], invalid_fields: [] })),
  ];
}

export function listIssues({ lists }: View): OutputOf<'audit_action_files'>['issues'] {
  const issues = lists.read().map(({ place, frontMatter, problem }) => ({
    file: place.name,
    missing_fields: LIST_FIELDS.filter((field) => fieldValue(frontMatter, field) === null),
    problem,
  }));
  return [
    ...issues.filter((issue) => issue.problem || issue.missing_fields.length > 0),
    ...passedOver(lists).map(({ file, problem }) => ({ file: path.basename(file), missing_fields: [], problem })),
  ];
}

export function orphanProjects(view: View) {
  const lists = view.lists.read();
  return view.projects
    .read(LIVE_FOLDERS, (filename) => !lists.some((list) => list.hasOpenFor(filename)))
    .filter(({ type }) => type !== 'habit' && type !== 'coordination')
    .sort(byFolderThenTitle)
    .map(nameOf);
}

export function orphanActions(view: View): Omit<OutputOf<'audit_orphan_actions'>, 'total'> {
  const { lists, isProject } = view;
  const tasks = openTasks(view);
  const contexts = new Set(lists.places().map(({ context }) => context));
  const named = (task: Task) => ({
    action_text: task.parts(isProject).text,
    file: task.list.place.name,
    line: task.line.trim(),
    id: task.id,
  });
  return {
    orphan_actions: tasks.flatMap((task) =>
      [...new Set(task.parts(isProject).projects)]
        .filter((tag) => !isProject(tag))
        .map((project_tag) => ({ ...named(task), project_tag })),
    ),
    invalid_contexts: tasks.flatMap((task) => {
      const context = contextOf(task, task.parts(isProject));
      return context && !contexts.has(context) ? { ...named(task), context } : [];
    }),
  };
}
