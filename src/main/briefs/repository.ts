// What a project's repository says of itself, and of the work that is planned in it.

import type { OutlineItem } from '../../shared/briefs/outline.ts';
import { messageOf } from '../../shared/errors.ts';
import { pluralize, truncate } from '../../shared/format-text.ts';
import { codeSpan, escapeInline } from '../../shared/markdown.ts';
import { type PlanProgress, readLatestChanges, readRepositoryPlans, readRepositorySummary } from '../docs/index.ts';
import { folderOfRepo } from '../platform/config/repo-paths.ts';
import { isFolder } from '../platform/files/read.ts';
import { expandTilde } from '../platform/system/home.ts';
import type { MarkedAction } from '../vault/index.ts';
import { renderList } from './render-outline.ts';
import type { BriefSources } from './sources.ts';

const MAX_DESCRIPTION_CHARS = 500;
const MAX_TASK_CHARS = 2000;

async function summaryBlocks(folder: string): Promise<string[]> {
  const { name, version, description } = await readRepositorySummary(folder);
  const heading = `**${escapeInline(name)}**${version ? ` ${escapeInline(version)}` : ''}, in ${codeSpan(folder)}.`;
  return [description ? `${heading} ${escapeInline(truncate(description, MAX_DESCRIPTION_CHARS))}` : heading];
}

function planItem({ feature, tasks, problem }: PlanProgress): OutlineItem {
  if (problem) return { text: feature, details: [`cannot be read: ${problem}`] };
  const open = tasks.filter(({ finished }) => !finished);
  const next = open[0] && `next: ${open[0].description || open[0].id}`;
  return {
    text: feature,
    details: [`${tasks.length - open.length} of ${pluralize(tasks.length, 'task')} finished`, next],
  };
}

const titledList = (title: string, items: OutlineItem[]) =>
  items.length > 0 ? [`### ${title}`, ...renderList({ items })] : [];

const changeBlocks = async (folder: string) =>
  titledList(
    'Latest changes',
    (await readLatestChanges(folder)).map(({ title, version, date, type, breaking }) => ({
      text: title,
      details: [version, date, type, breaking && 'breaking'],
    })),
  );

const planBlocks = async (folder: string) => titledList('Plans', (await readRepositoryPlans(folder)).map(planItem));

/** What cannot be read is said so, and costs the brief nothing else. */
export async function repositoryBlocks({ vault, home }: BriefSources, repo: string): Promise<string[]> {
  const folder = folderOfRepo(home, (await vault.location()).root, repo);
  if (!isFolder(folder)) return [`${codeSpan(folder)} is not on this machine.`];
  const parts = [summaryBlocks, changeBlocks, planBlocks].map((part) =>
    part(folder).catch((error) => [`Not shown: ${escapeInline(messageOf(error))}`]),
  );
  return (await Promise.all(parts)).flat();
}

export async function unfinishedTasks(
  { home }: BriefSources,
  folder: string,
  feature: string,
): Promise<MarkedAction[]> {
  const [plan] = await readRepositoryPlans(expandTilde(folder, home.user), feature);
  return (plan?.tasks ?? [])
    .filter(({ finished }) => !finished)
    .map(({ id, description }) => ({
      text: truncate(description, MAX_TASK_CHARS) || id,
      mark: `task:${feature}/${id.replace(/[^\p{L}\p{N}.-]/gu, '_')}`,
    }));
}
