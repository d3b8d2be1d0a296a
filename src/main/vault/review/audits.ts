import path from 'node:path';
import { isDay } from '../../../shared/days.ts';
import type { OutputOf } from '../../../shared/operations/index.ts';
import { getActionContext } from '../../../shared/vault/action.ts';
import type { ProjectName } from '../../../shared/vault/project.ts';
import { type FileProblem, PROJECT_TYPES } from '../../../shared/vault/project.ts';
import { isStalled, needsOwnAction, OPEN_FOLDERS } from '../../../shared/vault/rules.ts';
import { foldCase } from '../../../shared/vault/text.ts';
import { listOpenTasks } from '../actions/queries.ts';
import type { Task } from '../catalog/action-list.ts';
import { toProjectName } from '../catalog/areas.ts';
import { compareFolderThenTitle, type ProjectFile } from '../catalog/project-index.ts';
import type { VaultView } from '../catalog/view.ts';
import { fieldValue } from '../format/front-matter.ts';

const PROJECT_FIELDS = ['area', 'title', 'type', 'created', 'last_reviewed'];
const LIST_FIELDS = ['title', 'last_reviewed'];
const DATE_FIELDS = ['created', 'last_reviewed', 'started', 'due', 'completed', 'descoped'];

interface ProblemFile {
  file: string;
  problem: FileProblem;
}

/** What was passed over in reading the lists or the projects. */
const skippedFiles = (index: VaultView['lists'] | VaultView['projects']): ProblemFile[] => [
  ...index.conflictCopies().map((file) => ({ file, problem: 'sync_conflict' as const })),
  ...index.unreadableFolders().map((file) => ({ file, problem: 'unreadable' as const })),
];

/** Every file that a person must look at. */
export function findProblemFiles({ lists, projects }: VaultView, projectFiles = projects.read()): ProblemFile[] {
  const actionFiles = lists
    .load([...lists.listFiles(), lists.inbox])
    .map(({ file, problem }) => ({ path: file.path, problem }));
  const faulty = [...actionFiles, ...projectFiles].flatMap(({ path: file, problem }) =>
    problem ? { file, problem } : [],
  );
  return [...faulty, ...skippedFiles(lists), ...skippedFiles(projects)];
}

function invalidFields({ config: { areas } }: VaultView, project: ProjectFile) {
  const check = (field: string, isValid: (value: string) => boolean, reason: string) => {
    const value = project.field(field);
    return value === null || isValid(value) ? [] : [{ field, value, reason }];
  };
  const names = areas.map(({ name }) => name);
  return [
    ...check(
      'area',
      (area) => names.some((name) => foldCase(name) === foldCase(area)),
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

export function findProjectIssues(view: VaultView): OutputOf<'audit_projects'>['issues'] {
  const issues = view.projects
    .read()
    .sort(compareFolderThenTitle)
    .map((project) => ({
      file: project.path,
      missing_fields: PROJECT_FIELDS.filter((field) => project.field(field) === null),
      invalid_fields: invalidFields(view, project),
      problem: project.problem,
    }));
  return [
    ...issues.filter((issue) => issue.problem || issue.missing_fields.length > 0 || issue.invalid_fields.length > 0),
    ...skippedFiles(view.projects).map((problemFile) => ({ ...problemFile, missing_fields: [], invalid_fields: [] })),
  ];
}

export function findListIssues({ lists }: VaultView): OutputOf<'audit_action_files'>['issues'] {
  const issues = lists.read().map(({ file, frontMatter, problem }) => ({
    file: file.name,
    missing_fields: LIST_FIELDS.filter((field) => fieldValue(frontMatter, field) === null),
    problem,
  }));
  return [
    ...issues.filter((issue) => issue.problem || issue.missing_fields.length > 0),
    ...skippedFiles(lists).map(({ file, problem }) => ({ file: path.basename(file), missing_fields: [], problem })),
  ];
}

function readProjectsWithoutActions(view: VaultView): ProjectFile[] {
  const lists = view.lists.read(view.lists.projectListFiles());
  return view.projects
    .read(OPEN_FOLDERS, (filename) => !lists.some((list) => list.hasOpenActionFor(filename)))
    .sort(compareFolderThenTitle);
}

/** Unlike the stalled ones, these include those in the incubator. */
export const findOrphanProjects = (view: VaultView): ProjectName[] =>
  readProjectsWithoutActions(view).filter(needsOwnAction).map(toProjectName);

export const findStalledProjects = (view: VaultView): ProjectName[] =>
  readProjectsWithoutActions(view)
    .filter((project) => isStalled(project, []))
    .map(toProjectName);

export function findOrphanActions(view: VaultView): Omit<OutputOf<'audit_orphan_actions'>, 'total'> {
  const { lists, isProject } = view;
  const tasks = listOpenTasks(view);
  const contexts = new Set(lists.listFiles().map(({ context }) => context));
  const describe = (task: Task) => ({
    action_text: task.parts(isProject).text,
    file: task.list.file.name,
    line: task.line.trim(),
    id: task.id,
  });
  return {
    orphan_actions: tasks.flatMap((task) =>
      [...new Set(task.parts(isProject).projects)]
        .filter((tag) => !isProject(tag))
        .map((project_tag) => ({ ...describe(task), project_tag })),
    ),
    invalid_contexts: tasks.flatMap((task) => {
      const context = getActionContext(task.parts(isProject), task.list.file);
      return context && !contexts.has(context) ? { ...describe(task), context } : [];
    }),
  };
}
