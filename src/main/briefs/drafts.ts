// Each kind of brief as a file: where it belongs, what it says, and whether an earlier one may be replaced.

import { dailyOutline } from '../../shared/briefs/daily.ts';
import type { BriefOutline } from '../../shared/briefs/outline.ts';
import { localDay } from '../../shared/days.ts';
import { TarmacError } from '../../shared/errors.ts';
import type { BriefKind, BriefRequest } from '../../shared/operations/briefs.ts';
import type { Vault } from '../vault/index.ts';
import { wasEdited, withChecksum } from './checksum.ts';
import { projectOutline } from './project.ts';
import { renderOutline } from './render-outline.ts';
import { REPORTS_FOLDER } from './reports.ts';
import { getReportPath, getReportTitle, renderRunReport } from './run-report.ts';
import { type BriefSources, ignoreUnknown } from './sources.ts';
import { readToday } from './today.ts';
import { isoWeek, weeklyOutline } from './weekly.ts';

export const BRIEF_FOLDERS: Record<BriefKind, string> = {
  daily: 'briefs/daily',
  weekly: 'briefs/weekly',
  project: 'briefs/projects',
  run: REPORTS_FOLDER,
};

interface BriefDraft {
  /** From the execution-system folder. */
  relativePath: string;
  title: string;
  markdown: string;
  /** The same with its front matter. */
  file: string;
}

function draftFromOutline(
  kind: BriefKind,
  name: string,
  outline: BriefOutline,
  more: Record<string, string>,
): BriefDraft {
  const markdown = renderOutline(outline);
  const fields = { title: outline.title, type: `${kind}-brief`, ...more };
  const relativePath = `${BRIEF_FOLDERS[kind]}/${name}.md`;
  return { relativePath, title: outline.title, markdown, file: withChecksum(fields, markdown) };
}

async function draftRunReport({ runs: loadRuns, vault }: BriefSources, runId: string): Promise<BriefDraft> {
  const runs = await loadRuns();
  const run = await runs.readRun(runId);
  const relativePath = getReportPath(run.record);
  // Only the report that settling filed can say what became of the action.
  const filed = run.state.settled ? await ignoreUnknown(vault.documents.read(relativePath)) : undefined;
  const file = filed && !wasEdited(filed) ? filed.text : await renderRunReport(runs, run);
  return { relativePath, title: getReportTitle(run.record), markdown: file, file };
}

function requireArgument(kind: BriefKind, name: string, value: string | undefined): string {
  if (value?.trim()) return value.trim();
  throw new TarmacError('invalid_input', `${name}: is required for a ${kind} brief`);
}

export async function draftBrief(
  sources: BriefSources,
  { kind, project: title, run_id }: BriefRequest,
): Promise<BriefDraft> {
  const date = localDay(sources.clock.now());
  switch (kind) {
    case 'daily':
      return draftFromOutline(kind, date, dailyOutline(await readToday(sources)), { date });
    case 'weekly':
      return draftFromOutline(kind, isoWeek(date), await weeklyOutline(sources), { date });
    case 'project': {
      const project = await sources.ask('get_project', { title: requireArgument(kind, 'project', title) });
      const { filename } = project;
      return draftFromOutline(kind, filename, await projectOutline(sources, project), { date, project: filename });
    }
    case 'run':
      return draftRunReport(sources, requireArgument(kind, 'run_id', run_id));
  }
}

/** Returns the file's path. */
export async function saveDraft({ documents }: Vault, draft: BriefDraft, overwrite: boolean): Promise<string> {
  const earlier = overwrite ? undefined : await ignoreUnknown(documents.read(draft.relativePath));
  if (earlier && wasEdited(earlier)) {
    throw new TarmacError(
      'conflict',
      `${earlier.path} was edited by hand, so it is left as it is. To replace it, pass overwrite.`,
    );
  }
  return documents.write(draft.relativePath, draft.file);
}
