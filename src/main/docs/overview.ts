// What other rooms ask about a repository. Nothing here reads its code.
import { messageOf } from '../../shared/errors.ts';
import { changesOf, readChangelog } from './changelog/file.ts';
import { TEMPLATES } from './documents/templates.ts';
import { byCodePoint } from './lists.ts';
import { Unparsable } from './parsers/unparsable.ts';
import { FEATURES, featureFile, readPlan } from './plans/feature.ts';
import { tasksOf } from './plans/plan.ts';
import { LARGEST_FILE, Project } from './project.ts';
import { MANIFESTS, type Manifest } from './repository/manifest.ts';
import { AUDITS_FOLDER } from './standards/report.ts';
import { STANDARDS_FOLDER } from './standards/rule-files.ts';

function rootManifest(project: Project): Manifest | undefined {
  for (const [file, parse] of MANIFESTS) {
    try {
      const stats = project.stat(file);
      if (stats?.isFile() && stats.size <= LARGEST_FILE) return parse(new TextDecoder().decode(project.read(file)));
    } catch (error) {
      if (!(error instanceof Unparsable)) throw error;
    }
  }
  return undefined;
}

export function summary(folder: string) {
  const project = new Project(folder);
  const { name = project.name, version = null, description = null } = rootManifest(project) ?? {};
  return { name, version, description };
}

export function latestChanges(folder: string, count: number) {
  // Versions are stored newest first, and the changes of each oldest first.
  const entries = readChangelog(new Project(folder))?.value.entries ?? [];
  return entries
    .flatMap((entry) => changesOf([entry]).reverse())
    .slice(0, count)
    .map(({ version, date, type, title, breaking }) => ({ version, date, type, title, breaking }));
}

export interface PlanProgress {
  feature: string;
  path: string;
  tasks: { id: string; description: string; finished: boolean }[];
  /** Why the plan could not be read. It then has no tasks. */
  problem?: string;
}

function progressOf(project: Project, feature: string): PlanProgress {
  const path = featureFile(feature, 'plan');
  const tasks = tasksOf(readPlan(project, path)).map(({ id, description, finished }) => ({
    id,
    description,
    finished,
  }));
  return { feature, path, tasks };
}

export function plans(folder: string, only?: string): PlanProgress[] {
  const project = new Project(folder);
  if (only !== undefined) return [progressOf(project, only)];
  const planned = project.list(FEATURES).filter((feature) => project.stat(featureFile(feature, 'plan')));
  return planned.sort(byCodePoint).map((feature) => {
    try {
      return progressOf(project, feature);
    } catch (error) {
      return { feature, path: featureFile(feature, 'plan'), tasks: [], problem: messageOf(error) };
    }
  });
}

export function documents(folder: string) {
  const project = new Project(folder);
  return Object.entries(TEMPLATES).map(([template, { path: usual, purpose }]) => {
    const path = project.spelled(usual);
    return { template, path, purpose, savedAt: project.stat(path)?.mtime.toISOString() };
  });
}

export function audit(folder: string) {
  const project = new Project(folder);
  const hasStandards = project.list(STANDARDS_FOLDER).length > 0;
  // A report is named for its time, with a count after that if two share it.
  const stems = project.list(AUDITS_FOLDER).flatMap((name) => name.match(/^AUDIT-REPORT-.*(?=\.md$)/) ?? []);
  const stem = stems.sort(new Intl.Collator('en', { numeric: true }).compare).at(-1);
  const path = `${AUDITS_FOLDER}/${stem}.md`;
  const savedAt = stem && project.stat(path)?.mtime.toISOString();
  if (!savedAt) return { hasStandards };
  const report = new TextDecoder().decode(project.read(path));
  const [, score, grade] = report.match(/Compliance Score: (\d+)\/100 \((\w)\)/) ?? [];
  return { hasStandards, latest: { path, savedAt, score: score ? Number(score) : undefined, grade, report } };
}
