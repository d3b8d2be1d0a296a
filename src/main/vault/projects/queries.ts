import { groupBy } from '../../../shared/collections.ts';
import { type Page, paged, takeFromGroups } from '../../../shared/contracts/paging.ts';
import { addDays, addMonths, daysBetween, isDay, weekdayOf } from '../../../shared/days.ts';
import { TarmacError } from '../../../shared/errors.ts';
import type { InputOf, OutputOf } from '../../../shared/operations/index.ts';
import type { COMPLETED_PRESETS } from '../../../shared/operations/vault/project-queries.ts';
import { PROJECT_FOLDERS, type Project, type ProjectFolder } from '../../../shared/vault/project.ts';
import { firstChars, foldCase } from '../../../shared/vault/text.ts';
import { isFolder } from '../../platform/files/read.ts';
import { isTagged, listOpenTasks } from '../actions/queries.ts';
import { toAction } from '../catalog/action-list.ts';
import { areaFilter, getAreaName, toProjectName } from '../catalog/areas.ts';
import { fileProblemError, isUnreadable } from '../catalog/file-content.ts';
import { compareFolderThenTitle, compareTitles, type ProjectFile } from '../catalog/project-index.ts';
import { buildTrigrams, mayContain } from '../catalog/trigrams.ts';
import type { VaultView } from '../catalog/view.ts';
import { fieldValues } from '../format/front-matter.ts';
import { Lines } from '../format/lines.ts';
import { sortByText } from '../format/sort.ts';

const SNIPPET_CHARS = 100;
const URGENCIES = ['Overdue', 'This Week', 'Later', 'No Due Date'] as const;

const daysLeft = ({ today }: VaultView, { due }: ProjectFile) => (due && isDay(due) ? daysBetween(today, due) : null);

function groupByArea(view: VaultView, projects: ProjectFile[]): [string, ProjectFile[]][] {
  const groups = sortByText([...groupBy(projects, (project) => getAreaName(view, project))], ([name]) => name);
  return groups.map(([name, members]) => [name, members.sort(compareFolderThenTitle)]);
}

function groupByUrgency(view: VaultView, projects: ProjectFile[]): [string, ProjectFile[]][] {
  const dated = projects.sort(compareTitles).map((project) => ({ project, days: daysLeft(view, project) }));
  dated.sort((a, b) => (a.days ?? Number.MAX_SAFE_INTEGER) - (b.days ?? Number.MAX_SAFE_INTEGER));
  const groups = groupBy(dated, ({ days }) => URGENCIES[days === null ? 3 : days < 0 ? 0 : days <= 7 ? 1 : 2]);
  return [...groups].map(([name, members]) => [name, members.map(({ project }) => project)]);
}

export function listActiveProjects(view: VaultView, page: Page): OutputOf<'list_active_projects'> {
  const areas = groupByArea(view, view.projects.read(['active'])).map(([name, members]) => ({
    name,
    projects: members.map((project) => ({
      title: project.title,
      type: project.type,
      due: project.due,
      days_left: daysLeft(view, project),
    })),
  }));
  const has_folder = isFolder(view.projects.resolvePath('active'));
  return paged(page, (take) => ({ has_folder, areas: takeFromGroups(areas, 'projects', take) }));
}

export const toProject = (view: VaultView, project: ProjectFile): Project => ({
  title: project.title,
  area: getAreaName(view, project),
  type: project.type,
  folder: project.folder,
  due: project.due,
  completed: project.field('completed'),
  started: project.field('started'),
  created: project.field('created'),
  last_reviewed: project.field('last_reviewed'),
  filename: project.filename,
});

type Preset = (typeof COMPLETED_PRESETS)[number];

/** The first and last day of a period. Weeks start on Sunday. */
function resolvePeriod(preset: Preset, today: string): [string, string] {
  const sunday = addDays(today, -weekdayOf(today));
  const firstOfMonth = `${today.slice(0, 8)}01`;
  const monthsIntoYear = Number(today.slice(5, 7)) - 1;
  const periods: Record<Preset, [string, string]> = {
    last_week: [addDays(sunday, -7), addDays(sunday, -1)],
    last_month: [addMonths(firstOfMonth, -1), addDays(firstOfMonth, -1)],
    week_to_date: [sunday, today],
    month_to_date: [firstOfMonth, today],
    quarter_to_date: [addMonths(firstOfMonth, -(monthsIntoYear % 3)), today],
    year_to_date: [addMonths(firstOfMonth, -monthsIntoYear), today],
  };
  return periods[preset];
}

export function listProjects(view: VaultView, input: InputOf<'list_projects'>): OutputOf<'list_projects'> {
  const { completed_date_preset: preset, filter_has_due: hasDue, group_by } = input;
  const [from, to] = preset
    ? resolvePeriod(preset, view.today)
    : [input.filter_completed_start, input.filter_completed_end];
  const hasPeriod = Boolean(from || to);
  const isInPeriod = (day: string) => isDay(day) && day >= (from ?? day) && day <= (to ?? day);
  const isInArea = areaFilter(input.filter_area);
  const folder = input.folder ?? (hasPeriod ? 'completed' : 'active');
  const folders: ProjectFolder[] = folder === 'all' ? ['active', 'incubator', 'completed'] : [folder];

  const projects = view.projects
    .read(folders)
    .filter((project) => isInArea(getAreaName(view, project)))
    .filter(({ due }) => hasDue === undefined || hasDue === (due !== null))
    .filter((project) => !hasPeriod || isInPeriod(project.field('completed') ?? ''));
  const groups: [string, ProjectFile[]][] =
    group_by === 'flat'
      ? [['All Projects', projects.sort(compareTitles)]]
      : (group_by === 'due_date' ? groupByUrgency : groupByArea)(view, projects);
  return paged(input, (take) => ({
    groups: groups
      .map(([group_name, members]) => ({
        group_name,
        projects: take(members).map((project) => toProject(view, project)),
      }))
      .filter(({ projects }) => projects.length > 0 || group_by === 'flat'),
  }));
}

/** Where the project has this text, which is folded. */
function findMatch({ title, frontMatter: { body } }: ProjectFile, wanted: string) {
  if (foldCase(title).includes(wanted)) return { match_location: 'title' as const, snippet: title };
  const folded = foldCase(body);
  const start = folded.indexOf(wanted);
  if (start < 0) return undefined;
  // Folding changes lengths, but not which line a match is on.
  const line = new Lines(body).at(new Lines(`${folded.slice(0, start)}.`).length - 1);
  return { match_location: 'content' as const, snippet: firstChars(line.trim(), SNIPPET_CHARS) };
}

export function searchProjects(
  view: VaultView,
  { query, folder = 'all', filter_area, ...page }: InputOf<'search_projects'>,
): OutputOf<'search_projects'> {
  const wanted = foldCase(query);
  const trigrams = buildTrigrams(wanted);
  const isInArea = areaFilter(filter_area);
  const matches = view.projects
    .read(folder === 'all' ? PROJECT_FOLDERS : [folder])
    .filter((project) => mayContain(project.trigrams, trigrams))
    .filter((project) => isInArea(getAreaName(view, project)) || isInArea(project.field('area') ?? ''))
    .sort(compareFolderThenTitle)
    .flatMap((project) => {
      const match = findMatch(project, wanted);
      return match ? { ...toProjectName(project), ...match } : [];
    });
  return paged(page, (take) => ({ matches: take(matches) }));
}

export function getProject(view: VaultView, title: string): OutputOf<'get_project'> {
  const project = view.projects.find(title, PROJECT_FOLDERS);
  if (!project) throw new TarmacError('not_found', `Project '${title}' not found`);
  const { path, problem, frontMatter, filename } = project;
  if (problem === 'too_large' || problem === 'unreadable') throw fileProblemError(path, problem);
  const actions = listOpenTasks(view)
    .filter(isTagged(view, filename))
    .map((task) => toAction(task, view));
  return {
    ...toProjectName(project),
    area: getAreaName(view, project),
    path,
    fields: fieldValues(frontMatter),
    body: frontMatter.body,
    actions,
  };
}

/** Unlike `getProject`, it reads only the one file. */
export function getNotes({ projects }: VaultView, filename: string): { body: string } {
  const project = projects.findByFilename(filename);
  if (!project) throw new TarmacError('not_found', `Project '${filename}' not found`);
  const {
    problem,
    path,
    frontMatter: { body },
  } = project;
  if (problem && isUnreadable({ text: body, problem })) throw fileProblemError(path, problem);
  return { body };
}
