// Each kind of brief as a file: where it belongs, what it says, and whether an earlier one may be replaced.
import fs from 'node:fs/promises';
import { localDay } from '../../shared/days.ts';
import { TarmacError } from '../../shared/errors.ts';
import type { BriefKind, BriefRequest } from '../../shared/operations/briefs.ts';
import { digest } from '../platform/digest.ts';
import { renderFrontMatter, type Vault, type VaultDocument } from '../vault/index.ts';
import { dailyOutline } from './daily.ts';
import { markdownOf, type Outline } from './outline.ts';
import { projectOutline } from './project.ts';
import { reportPath, runReport, wasEdited } from './run-report.ts';
import { REPORTS_FOLDER, type Sources, unlessUnknown } from './sources.ts';
import { readToday } from './today.ts';
import { isoWeek, weeklyOutline } from './weekly.ts';

export const FOLDERS: Record<BriefKind, string> = {
  daily: 'briefs/daily',
  weekly: 'briefs/weekly',
  project: 'briefs/projects',
  run: REPORTS_FOLDER,
};

interface Draft {
  /** From the execution-system folder. */
  relativePath: string;
  markdown: string;
  /** The same with its front matter. */
  file: string;
  wasEdited(earlier: VaultDocument): boolean | Promise<boolean>;
}

const CHECKSUM_LINE = /^checksum: .*\n/m;

/** Of the whole file, so that a tag added to the front matter counts as an edit. Line endings do not. */
const checksumOf = (file: string) => digest(file.replace(/\r\n?/g, '\n').replace(CHECKSUM_LINE, '').trim());

function outlined(kind: BriefKind, name: string, outline: Outline, more: Record<string, string>): Draft {
  const markdown = markdownOf(outline);
  const fields = { title: outline.title, type: `${kind}-brief`, ...more };
  const checksum = checksumOf(renderFrontMatter(fields) + markdown);
  return {
    relativePath: `${FOLDERS[kind]}/${name}.md`,
    markdown,
    file: renderFrontMatter({ ...fields, checksum }) + markdown,
    wasEdited: async (earlier) => earlier.fields.checksum !== checksumOf(await fs.readFile(earlier.path, 'utf8')),
  };
}

async function report({ runs, vault }: Sources, runId: string): Promise<Draft> {
  const run = await runs.engine.look(runId);
  const relativePath = reportPath(run.record);
  // Only the report that settling filed can say what became of the action.
  const filed = run.state.settled ? await unlessUnknown(vault.documents.read(relativePath)) : undefined;
  const file = filed && !wasEdited(filed) ? await fs.readFile(filed.path, 'utf8') : await runReport(runs, run);
  return { relativePath, markdown: file, file, wasEdited };
}

function required(kind: BriefKind, name: string, value: string | undefined): string {
  if (value?.trim()) return value.trim();
  throw new TarmacError('invalid_input', `${name}: is required for a ${kind} brief`);
}

export async function draftBrief(sources: Sources, { kind, project: title, run_id }: BriefRequest): Promise<Draft> {
  const date = localDay(sources.clock.now());
  switch (kind) {
    case 'daily':
      return outlined(kind, date, dailyOutline(await readToday(sources)), { date });
    case 'weekly':
      return outlined(kind, isoWeek(date), await weeklyOutline(sources), { date });
    case 'project': {
      const project = await sources.ask('get_project', { title: required(kind, 'project', title) });
      const { filename } = project;
      return outlined(kind, filename, await projectOutline(sources, project), { date, project: filename });
    }
    case 'run':
      return report(sources, required(kind, 'run_id', run_id));
  }
}

/** Gives the file's path. */
export async function saveDraft({ documents }: Vault, draft: Draft, overwrite: boolean): Promise<string> {
  const earlier = overwrite ? undefined : await unlessUnknown(documents.read(draft.relativePath));
  if (earlier && (await draft.wasEdited(earlier))) {
    throw new TarmacError(
      'conflict',
      `${earlier.path} was edited by hand, so it is left as it is. To replace it, pass overwrite.`,
    );
  }
  return documents.write(draft.relativePath, draft.file);
}
