import path from 'node:path';
import { paged } from '../../shared/contracts/paging.ts';
import { isDay, localDay } from '../../shared/days.ts';
import { TarmacError } from '../../shared/errors.ts';
import { type Brief, type BriefKind, briefContracts, briefKindSchema } from '../../shared/operations/briefs.ts';
import { isInside } from '../platform/files/read.ts';
import { implement } from '../registry/index.ts';
import type { ListedDocument, Vault } from '../vault/index.ts';
import { BRIEF_FOLDERS, draftBrief, saveDraft } from './drafts.ts';
import { unfinishedTasks } from './repository.ts';
import type { BriefSources } from './sources.ts';

function toBrief(kind: BriefKind, { path: file, fields, modifiedAt }: ListedDocument): Brief {
  const { name } = path.parse(file);
  const date = [name.slice(0, 10), fields.date ?? ''].find(isDay) ?? localDay(modifiedAt);
  return { kind, title: fields.title ?? name, path: file, date };
}

/** Saved briefs are read without `sources`, which open the store of runs. */
export function createBriefOperations(vault: Vault, sources: () => Promise<BriefSources>) {
  const { documents, location } = vault;
  return implement(briefContracts, {
    get_brief: async (request) => {
      const { title, markdown } = await draftBrief(await sources(), request);
      return { title, markdown };
    },

    save_brief: async ({ overwrite, ...request }) => ({
      path: await saveDraft(vault, await draftBrief(await sources(), request), overwrite),
    }),

    plan_to_actions: async ({ project_path, feature_name, project, context }, { caller }) => {
      const actions = await unfinishedTasks(await sources(), project_path, feature_name);
      return vault.addMissingActions({ context, project, actions }, caller);
    },

    list_briefs: async ({ kind, ...page }) => {
      const lists = (kind ? [kind] : briefKindSchema.options).map(async (briefKind) =>
        (await documents.list(BRIEF_FOLDERS[briefKind])).map((document) => ({
          brief: toBrief(briefKind, document),
          time: document.modifiedAt.getTime(),
        })),
      );
      const all = (await Promise.all(lists))
        .flat()
        .sort((a, b) => b.brief.date.localeCompare(a.brief.date) || b.time - a.time);
      return paged(page, (take) => ({ briefs: take(all).map(({ brief }) => brief) }));
    },

    read_brief: async ({ path: file }) => {
      const { dir } = await location();
      const kind = briefKindSchema.options.find((briefKind) =>
        isInside(path.join(dir, BRIEF_FOLDERS[briefKind]), path.resolve(dir, file)),
      );
      if (!kind) throw new TarmacError('not_found', `${file.slice(0, 200)} is not among the briefs of this vault`);
      const document = await documents.read(file);
      return { ...toBrief(kind, document), fields: document.fields, body: document.body };
    },
  });
}
