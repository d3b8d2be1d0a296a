import { setImmediate as nextTurn } from 'node:timers/promises';
import { fromMarkdown } from 'mdast-util-from-markdown';
import {
  describeLocation,
  describePriority,
  doneItem,
  formatDue,
  formatShortDay,
  waitingItem,
} from '../../shared/briefs/items.ts';
import { type BriefOutline, MAX_SHOWN_BY_DEFAULT, type OutlineItem } from '../../shared/briefs/outline.ts';
import { sortEarliestFirst } from '../../shared/collections.ts';
import { localDay } from '../../shared/days.ts';
import type { OutputOf } from '../../shared/operations/index.ts';
import { startsAfter } from '../../shared/vault/rules.ts';
import { blockQuote } from './markdown.ts';
import { readFiledReports } from './reports.ts';
import { repositoryBlocks } from './repository.ts';
import { type BriefSources, describeVaultProblem, listLatestDone } from './sources.ts';

type ProjectDetail = OutputOf<'get_project'>;

const MAX_OPEN_SHOWN = 40;
/** A purpose is looked for this far into the notes, and shown up to the second length. */
const SEARCHED_CHARS = 10_000;
const MAX_PURPOSE_CHARS = 2000;
/** The question that a new project's template leaves under the heading. */
const UNANSWERED = /^\*[^*\n]*\?\*$/;

/** What is under a heading with the word "purpose", else what stands before the first section. */
function extractPurpose(body: string): string {
  const notes = body.slice(0, SEARCHED_CHARS);
  const headings = fromMarkdown(notes, {
    extensions: [{ disable: { null: ['attention', 'labelEnd', 'blockQuote', 'list'] } }],
  })
    .children.filter((node) => node.type === 'heading')
    .map(({ depth, position }) => ({ depth, start: position?.start.offset ?? 0, end: position?.end.offset ?? 0 }));
  const named = headings.find(({ depth, start, end }) => depth > 1 && /\bpurpose\b/i.test(notes.slice(start, end)));
  const title = headings.find(({ depth, start }) => depth === 1 && !notes.slice(0, start).trim());
  const from = (named ?? title)?.end ?? 0;
  const next = headings.find(({ depth, start }) => start >= from && depth <= (named?.depth ?? 6));
  const lines = notes.slice(from, next?.start).split(/\r\n?|\n/);
  const text = lines
    .filter((line) => !UNANSWERED.test(line.trim()))
    .join('\n')
    .trim();
  return text.length > MAX_PURPOSE_CHARS ? `${[...text].slice(0, MAX_PURPOSE_CHARS).join('')}…` : text;
}

function summarizeProject({ folder, area, fields }: ProjectDetail, today: string): string {
  const folderNames = { active: 'Active', incubator: 'In the incubator', completed: 'Completed', descoped: 'Descoped' };
  const ended = fields[folder];
  const parts = [
    folderNames[folder] + (ended ? ` ${formatShortDay(ended, today)}` : ''),
    area,
    folder === 'active' && fields.due && formatDue(fields.due, today),
    fields.last_reviewed && `last reviewed ${formatShortDay(fields.last_reviewed, today)}`,
  ];
  return parts.filter(Boolean).join(' · ');
}

async function listReports({ vault }: BriefSources, filename: string, today: string) {
  const own = (await readFiledReports(vault)).byProject.get(filename) ?? [];
  const items = own.slice(0, MAX_SHOWN_BY_DEFAULT).map(
    ({ path, fields: { title = 'Untitled', status, workflow, ended = '' } }): OutlineItem => ({
      text: title,
      details: [Date.parse(ended) > 0 && formatShortDay(localDay(new Date(ended)), today), workflow, status],
      report: path,
    }),
  );
  return { items, total: own.length };
}

export async function projectOutline(sources: BriefSources, project: ProjectDetail): Promise<BriefOutline> {
  const today = localDay(sources.clock.now());
  const { title, filename, fields, body, actions } = project;
  // A process's first parse of Markdown is slow, so it gets a turn of the event loop to itself.
  const purpose = await nextTurn().then(() => extractPurpose(body));
  await nextTurn();
  const inState = (...states: string[]) => states.flatMap((wanted) => actions.filter(({ state }) => state === wanted));
  const { done, total } = await listLatestDone(sources, { filter_project: filename }, MAX_SHOWN_BY_DEFAULT);

  const next = inState('next', 'deferred', 'incubating').map((action) => ({
    text: action.text,
    details: [
      describePriority(action),
      action.state === 'next'
        ? describeLocation(action)
        : action.state === 'incubating'
          ? 'someday'
          : !action.defer && 'deferred',
      action.defer &&
        `${startsAfter(action, today) ? 'deferred until' : 'back since'} ${formatShortDay(action.defer, today)}`,
      action.due && formatDue(action.due, today),
    ],
  }));
  const waiting = sortEarliestFirst(inState('waiting'), ({ date }) => date);
  return {
    title,
    summary: [summarizeProject(project, today), await describeVaultProblem(sources)].filter(Boolean).join(' · '),
    sections: [
      { heading: 'Purpose', blocks: purpose ? [blockQuote(purpose)] : [] },
      { heading: 'Next actions', maxShown: MAX_OPEN_SHOWN, items: next },
      {
        heading: 'Waiting',
        maxShown: MAX_OPEN_SHOWN,
        items: waiting.map((action) => waitingItem({ ...action, projectTitle: null }, today)),
      },
      { heading: 'Done', total, items: done.map((action) => doneItem({ ...action, projectTitle: null }, today)) },
      { heading: 'Reports', ...(await listReports(sources, filename, today)) },
      { heading: 'Repository', blocks: fields.repo ? await repositoryBlocks(sources, fields.repo) : [] },
    ],
  };
}
