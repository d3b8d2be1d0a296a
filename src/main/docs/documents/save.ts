import type { Doc } from '../../../shared/docs/doc.ts';
import type { Visit } from '../tool.ts';
import { type Blocks, draftOf, refreshed } from './blocks.ts';

export interface Draft {
  path: string;
  title: string;
  blocks: Blocks;
}

const LONGEST_DRAFT = 8000;
const CUT = '\n\n[The draft is cut here, at 8,000 characters. The file is written whole.]';

const cut = (text: string) =>
  text.length > LONGEST_DRAFT ? text.slice(0, LONGEST_DRAFT - CUT.length).replace(/[\uD800-\uDBFF]$/, '') + CUT : text;

const docOf = ({ path, title, blocks }: Draft, status: Doc['status'], kept: string[] = []): Doc => ({
  path,
  draft: cut(draftOf(title, blocks)),
  status,
  kept,
});

/** Saves the drafts if `write` says so, and tells what became of each. */
export async function deliver({ project, exclusively }: Visit, given: Draft[], write: boolean): Promise<Doc[]> {
  const drafts = given.map((draft) => ({ ...draft, path: project.spelled(draft.path) }));
  if (!write) return drafts.map((draft) => docOf(draft, 'draft'));
  return exclusively(async () => {
    const changes: Record<string, string | Buffer> = {};
    const docs = drafts.map((draft) => {
      const { path, title, blocks } = draft;
      const old = project.read(path);
      if (!old) {
        changes[path] = draftOf(title, blocks);
        return docOf(draft, 'created');
      }
      const { bytes, kept } = refreshed(old, blocks) ?? {};
      if (!bytes) return docOf(draft, 'skipped');
      if (bytes.equals(old)) return docOf(draft, 'unchanged', kept);
      changes[path] = bytes;
      return docOf(draft, 'updated', kept);
    });
    await project.write(changes);
    return docs;
  });
}

const MEANINGS: Partial<Record<Doc['status'], string>> = {
  draft: 'nothing was written',
  skipped: 'the file has no tarmac markers, so it was left as it is',
};

export function describeDoc({ path, status, kept, draft }: Doc, template?: string): string {
  const state = [
    `Status: ${status}${MEANINGS[status] ? ` (${MEANINGS[status]})` : ''}`,
    ...(kept.length > 0 ? [`Blocks kept, because they were edited by hand: ${kept.join(', ')}`] : []),
  ];
  return [
    `=== ${path} ===\n${state.join('\n')}`,
    ...(template ? [`--- Template ---\n${template}`] : []),
    `--- Draft ---\n${draft}`,
  ].join('\n\n');
}
