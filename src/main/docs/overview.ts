// Quick facts about a repository for other features, read without parsing its code. `folder` is an absolute path.
import { messageOf } from '../../shared/errors.ts';
import { byCodePoint } from './data/sorting.ts';
import { ParseError } from './formats/parse-error.ts';
import { AUDITS_FOLDER, FEATURES_FOLDER, STANDARDS_FOLDER } from './project/folders.ts';
import { MAX_FILE_BYTES, ProjectDirectory } from './project/project-directory.ts';
import { MANIFEST_PARSERS, type PackageManifest } from './repository/manifest.ts';
import { listChanges, readChangelog } from './tools/changelog/changelog-file.ts';
import { TEMPLATES } from './tools/documents/templates.ts';
import { getFeaturePath, readPlan } from './tools/plans/format/feature-files.ts';
import { listTasks } from './tools/plans/format/tasks.ts';

function readRootManifest(project: ProjectDirectory): PackageManifest | undefined {
  for (const [file, parse] of MANIFEST_PARSERS) {
    try {
      const stats = project.stat(file);
      if (stats?.isFile() && stats.size <= MAX_FILE_BYTES) return parse(new TextDecoder().decode(project.read(file)));
    } catch (error) {
      if (!(error instanceof ParseError)) throw error;
    }
  }
  return undefined;
}

/** A repository's name, version and description. */
export async function readRepositorySummary(folder: string) {
  const project = new ProjectDirectory(folder);
  const { name = project.name, version = null, description = null } = readRootManifest(project) ?? {};
  return { name, version, description };
}

/** Newest first. Empty if there is no changelog, and throws if the changelog is broken. */
export async function readLatestChanges(folder: string, count = 5) {
  // Versions are stored newest first, and the changes of each oldest first.
  const entries = readChangelog(new ProjectDirectory(folder))?.value.entries ?? [];
  return entries
    .flatMap((entry) => listChanges([entry]).reverse())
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

function readPlanProgress(project: ProjectDirectory, feature: string): PlanProgress {
  const path = getFeaturePath(feature, 'plan');
  const tasks = listTasks(readPlan(project, path)).map(({ id, description, finished }) => ({
    id,
    description,
    finished,
  }));
  return { feature, path, tasks };
}

/** The plan of every feature. With `onlyFeature`, just that plan, and it throws if that is missing or broken. */
export async function readRepositoryPlans(folder: string, onlyFeature?: string): Promise<PlanProgress[]> {
  const project = new ProjectDirectory(folder);
  if (onlyFeature !== undefined) return [readPlanProgress(project, onlyFeature)];
  const planned = project.list(FEATURES_FOLDER).filter((feature) => project.stat(getFeaturePath(feature, 'plan')));
  return planned.sort(byCodePoint).map((feature) => {
    try {
      return readPlanProgress(project, feature);
    } catch (error) {
      return { feature, path: getFeaturePath(feature, 'plan'), tasks: [], problem: messageOf(error) };
    }
  });
}

/** Each document that has a template, and when it was last saved. */
export async function listRepositoryDocuments(folder: string) {
  const project = new ProjectDirectory(folder);
  return Object.entries(TEMPLATES).map(([template, { path: defaultPath, purpose }]) => {
    const path = project.matchCase(defaultPath);
    return { template, path, purpose, savedAt: project.stat(path)?.mtime.toISOString() };
  });
}

export async function readLatestAudit(folder: string) {
  const project = new ProjectDirectory(folder);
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
