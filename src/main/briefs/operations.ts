import path from 'node:path';
import { paged } from '../../shared/contracts/paging.ts';
import { isDay, localDay } from '../../shared/days.ts';
import { TarmacError } from '../../shared/errors.ts';
import {
  type Brief,
  type BriefKind,
  briefKindSchema,
  getBrief,
  getToday,
  listBriefs,
  planToActions,
  readBrief,
  saveBrief,
} from '../../shared/operations/briefs.ts';
import { isInside } from '../platform/files/read.ts';
import { implement, type Operation } from '../registry/index.ts';
import type { ListedDocument, Vault } from '../vault/index.ts';
import type { BriefSources } from './sources.ts';
import { readToday } from './today.ts';

function toBrief(kind: BriefKind, { path: file, fields, modifiedAt }: ListedDocument): Brief {
  const { name } = path.parse(file);
  const date = [name.slice(0, 10), fields.date ?? ''].find(isDay) ?? localDay(modifiedAt);
  return { kind, title: fields.title ?? name, path: file, date };
}

// Loaded apart, since `tarmac today` has no use for their Markdown parser.
const drafts = () => import('./drafts.ts');

/** Saved briefs are read without `sources`, which open the store of runs. */
export function briefOperations(vault: Vault, sources: () => Promise<BriefSources>): Operation[] {
  const { documents, location } = vault;
  return [
    implement(getToday, async () => readToday(await sources())),

    implement(getBrief, async (request) => {
      const { draftBrief } = await drafts();
      return { markdown: (await draftBrief(await sources(), request)).markdown };
    }),

    implement(saveBrief, async ({ overwrite, ...request }) => {
      const { draftBrief, saveDraft } = await drafts();
      return { path: await saveDraft(vault, await draftBrief(await sources(), request), overwrite) };
    }),

    implement(planToActions, async ({ project_path, feature_name, project, context }, { caller }) => {
      const { unfinishedTasks } = await import('./repository.ts');
      const actions = await unfinishedTasks(await sources(), project_path, feature_name);
      return vault.addMissingActions({ context, project, actions }, caller);
    }),

    implement(listBriefs, async ({ kind, ...page }) => {
      const { BRIEF_FOLDERS } = await drafts();
      const lists = (kind ? [kind] : briefKindSchema.options).map(async (each) =>
        (await documents.list(BRIEF_FOLDERS[each])).map((document) => ({
          brief: toBrief(each, document),
          time: document.modifiedAt.getTime(),
        })),
      );
      const all = (await Promise.all(lists))
        .flat()
        .sort((a, b) => b.brief.date.localeCompare(a.brief.date) || b.time - a.time);
      return paged(page, (take) => ({ briefs: take(all).map(({ brief }) => brief) }));
    }),

    implement(readBrief, async ({ path: given }) => {
      const [{ BRIEF_FOLDERS }, { dir }] = [await drafts(), await location()];
      const kind = briefKindSchema.options.find((each) =>
        isInside(path.join(dir, BRIEF_FOLDERS[each]), path.resolve(dir, given)),
      );
      if (!kind) throw new TarmacError('not_found', `${given.slice(0, 200)} is not among the briefs of this vault`);
      const document = await documents.read(given);
      return { ...toBrief(kind, document), fields: document.fields, body: document.body };
    }),
  ];
}
