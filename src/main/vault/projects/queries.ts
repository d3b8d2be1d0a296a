import { groupBy } from '../../../shared/collections.ts';
import { type Page, paged, takeFromGroups } from '../../../shared/contracts/paging.ts';
import { daysBetween, isDay } from '../../../shared/days.ts';
import { TarmacError } from '../../../shared/errors.ts';
import type { InputOf, OutputOf } from '../../../shared/operations/index.ts';
import { PROJECT_FOLDERS, type Project, type ProjectFolder } from '../../../shared/vault/project.ts';
import { isFolder } from '../../platform/files/read.ts';
import { isTagged, openTasks } from '../actions/queries.ts';
import { toAction } from '../catalog/list.ts';
import { byFolderThenTitle, byTitle, type ProjectFile } from '../catalog/projects.ts';
import { refusal } from '../catalog/source.ts';
import { mayContain, trigramsOf } from '../catalog/trigrams.ts';
import type { View } from '../catalog/view.ts';
import { fieldValues } from '../format/front-matter.ts';
import { Lines } from '../format/lines.ts';
import { firstChars, fold, sortedBy } from '../format/text.ts';
import { areaFilter, areaOf, nameOf } from './areas.ts';
import { periodOf } from './periods.ts';

const SNIPPET_CHARS = 100;
const URGENCIES = ['Overdue', 'This Week', 'Later', 'No Due Date'] as const;

const daysLeft = ({ today }: View, { due }: ProjectFile) => (due && isDay(due) ? daysBetween(today, due) : null);

function byArea(view: View, projects: ProjectFile[]): [string, ProjectFile[]][] {
  const groups = sortedBy([...groupBy(projects, (project) => areaOf(view, project))], ([name]) => name);
  return groups.map(([name, members]) => [name, members.sort(byFolderThenTitle)]);
}

function byUrgency(view: View, projects: ProjectFile[]): [string, ProjectFile[]][] {
  const dated = projects.sort(byTitle).map((project) => ({ project, days: daysLeft(view, project) }));
  dated.sort((a, b) => (a.days ?? Number.MAX_SAFE_INTEGER) - (b.days ?? Number.MAX_SAFE_INTEGER));
  const groups = groupBy(dated, ({ days }) => URGENCIES[days === null ? 3 : days < 0 ? 0 : days <= 7 ? 1 : 2]);
  return [...groups].map(([name, members]) => [name, members.map(({ project }) => project)]);
}

export function overview(view: View, page: Page): OutputOf<'list_active_projects'> {
  const areas = byArea(view, view.projects.read(['active'])).map(([name, members]) => ({
    name,
    projects: members.map((one) => ({
      title: one.title,
      type: one.type,
      due: one.due,
      days_left: daysLeft(view, one),
    })),
  }));
  const has_folder = isFolder(view.projects.pathOf('active'));
  return paged(page, (take) => ({ has_folder, areas: takeFromGroups(areas, 'projects', take) }));
}

export const toProject = (view: View, project: ProjectFile): Project => ({
  title: project.title,
  area: areaOf(view, project),
  type: project.type,
  folder: project.folder,
  due: project.due,
  completed: project.field('completed'),
  started: project.field('started'),
  created: project.field('created'),
  last_reviewed: project.field('last_reviewed'),
  filename: project.filename,
});

export function list(view: View, input: InputOf<'list_projects'>): OutputOf<'list_projects'> {
  const { completed_date_preset: preset, filter_has_due: hasDue, group_by } = input;
  const [from, to] = preset ? periodOf(preset, view.today) : [input.filter_completed_start, input.filter_completed_end];
  const hasPeriod = Boolean(from || to);
  const isInPeriod = (day: string) => isDay(day) && day >= (from ?? day) && day <= (to ?? day);
  const isInArea = areaFilter(input.filter_area);
  const folder = input.folder ?? (hasPeriod ? 'completed' : 'active');
  const folders: ProjectFolder[] = folder === 'all' ? ['active', 'incubator', 'completed'] : [folder];

  const projects = view.projects
    .read(folders)
    .filter((project) => isInArea(areaOf(view, project)))
    .filter(({ due }) => hasDue === undefined || hasDue === (due !== null))
    .filter((project) => !hasPeriod || isInPeriod(project.field('completed') ?? ''));
  const groups: [string, ProjectFile[]][] =
    group_by === 'flat'
      ? [['All Projects', projects.sort(byTitle)]]
      : (group_by === 'due_date' ? byUrgency : byArea)(view, projects);
  return paged(input, (take) => ({
    groups: groups
      .map(([group_name, members]) => ({ group_name, projects: take(members).map((one) => toProject(view, one)) }))
      .filter(({ projects }) => projects.length > 0 || group_by === 'flat'),
  }));
}

/** Where the project has this text, which is folded. */
function matchIn({ title, frontMatter: { body } }: ProjectFile, wanted: string) {
  if (fold(title).includes(wanted)) return { match_location: 'title' as const, snippet: title };
  const folded = fold(body);
  const start = folded.indexOf(wanted);
  if (start < 0) return undefined;
  // Folding changes lengths, but not which line a match is on.
  const line = new Lines(body).at(new Lines(`${folded.slice(0, start)}.`).length - 1);
  return { match_location: 'content' as const, snippet: firstChars(line.trim(), SNIPPET_CHARS) };
}

export function search(
  view: View,
  { query, folder = 'all', filter_area, ...page }: InputOf<'search_projects'>,
): OutputOf<'search_projects'> {
  const wanted = fold(query);
  const trigrams = trigramsOf(wanted);
  const isInArea = areaFilter(filter_area);
  const matches = view.projects
    .read(folder === 'all' ? PROJECT_FOLDERS : [folder])
    .filter((project) => mayContain(project.trigrams, trigrams))
    .filter((project) => isInArea(areaOf(view, project)) || isInArea(project.field('area') ?? ''))
    .sort(byFolderThenTitle)
    .flatMap((project) => {
      const match = matchIn(project, wanted);
      return match ? { ...nameOf(project), ...match } : [];
    });
  return paged(page, (take) => ({ matches: take(matches) }));
}

export function detail(view: View, title: string): OutputOf<'get_project'> {
  const project = view.projects.find(title, PROJECT_FOLDERS);
  if (!project) throw new TarmacError('not_found', `Project '${title}' not found`);
  const { path, problem, frontMatter, filename } = project;
  if (problem === 'too_large' || problem === 'unreadable') throw refusal(path, problem);
  const actions = openTasks(view)
    .filter(isTagged(view, filename))
    .map((task) => toAction(task, view.isProject));
  return {
    ...nameOf(project),
    area: areaOf(view, project),
    path,
    fields: fieldValues(frontMatter),
    body: frontMatter.body,
    actions,
  };
}
