import type { GeneratedDoc } from '../../../../shared/docs/generated-doc.ts';
import type { ProjectContext } from '../runtime/define-tool.ts';
import { type DocumentBlocks, refreshBlocks, renderDocument } from './marked-blocks.ts';

export interface DocumentDraft {
  path: string;
  title: string;
  blocks: DocumentBlocks;
}

const MAX_DRAFT_LENGTH = 8000;
const TRUNCATION_NOTE = '\n\n[The draft is cut here, at 8,000 characters. The file is written whole.]';

const truncateDraft = (text: string) =>
  text.length > MAX_DRAFT_LENGTH
    ? text.slice(0, MAX_DRAFT_LENGTH - TRUNCATION_NOTE.length).replace(/[\uD800-\uDBFF]$/, '') + TRUNCATION_NOTE
    : text;

const toGeneratedDoc = (
  { path, title, blocks }: DocumentDraft,
  status: GeneratedDoc['status'],
  kept: string[] = [],
): GeneratedDoc => ({
  path,
  draft: truncateDraft(renderDocument(title, blocks)),
  status,
  kept,
});

/** Saves the drafts if `write` is true, and returns the status of each. */
export async function saveDrafts(
  { project, withWriteLock }: ProjectContext,
  requested: DocumentDraft[],
  write: boolean,
): Promise<GeneratedDoc[]> {
  const drafts = requested.map((draft) => ({ ...draft, path: project.matchCase(draft.path) }));
  if (!write) return drafts.map((draft) => toGeneratedDoc(draft, 'draft'));
  return withWriteLock(async () => {
    const changes: Record<string, string | Buffer> = {};
    const docs = drafts.map((draft) => {
      const { path, title, blocks } = draft;
      const old = project.read(path);
      if (!old) {
        changes[path] = renderDocument(title, blocks);
        return toGeneratedDoc(draft, 'created');
      }
      const { bytes, kept } = refreshBlocks(old, blocks) ?? {};
      if (!bytes) return toGeneratedDoc(draft, 'skipped');
      if (bytes.equals(old)) return toGeneratedDoc(draft, 'unchanged', kept);
      changes[path] = bytes;
      return toGeneratedDoc(draft, 'updated', kept);
    });
    await project.write(changes);
    return docs;
  });
}

const STATUS_NOTES: Partial<Record<GeneratedDoc['status'], string>> = {
  draft: 'nothing was written',
  skipped: 'the file has no tarmac markers, so it was left as it is',
};

export function describeDoc({ path, status, kept, draft }: GeneratedDoc, template?: string): string {
  const state = [
    `Status: ${status}${STATUS_NOTES[status] ? ` (${STATUS_NOTES[status]})` : ''}`,
    ...(kept.length > 0 ? [`Blocks kept, because they were edited by hand: ${kept.join(', ')}`] : []),
  ];
  return [
    `=== ${path} ===\n${state.join('\n')}`,
    ...(template ? [`--- Template ---\n${template}`] : []),
    `--- Draft ---\n${draft}`,
  ].join('\n\n');
}
