import { useState } from 'react';
import type { GeneratedDoc } from '../../../shared/docs/generated-doc.ts';
import type { InputOf } from '../../../shared/operations/index.ts';
import { mutate } from '../../data/sync.ts';
import { callOperation } from '../../data/transport/call.ts';
import { Button } from '../../ui/controls/Button.tsx';
import { Problem } from '../../ui/feedback/Notice.tsx';
import { useAttempt } from '../../ui/hooks/use-attempt.ts';
import { Dialog } from '../../ui/overlays/Dialog.tsx';
import { showToast } from '../../ui/state/toast.ts';
import { useToday } from '../../ui/time/dates.ts';
import { FileButton } from '../files/FileButtons.tsx';
import { Markdown } from '../files/Markdown.tsx';
import { formatSavedDay, type ProjectDocs } from './docs.ts';

type ProjectDocument = ProjectDocs<'documents'>[number];

const OUTCOMES: Record<GeneratedDoc['status'], string> = {
  draft: 'was not written',
  created: 'is written',
  updated: 'is refreshed',
  unchanged: 'was already up to date',
  skipped: 'is your own, so it was left as it is',
};

export function Documents({ folder, documents }: { folder: string; documents: ProjectDocument[] }) {
  const today = useToday();
  const { attempt, busy, error } = useAttempt();
  const [preview, setPreview] = useState<{ document: ProjectDocument; draft?: string }>();
  const request = ({ template }: ProjectDocument) =>
    ({ project_path: folder, template_name: template }) as InputOf<'generate_individual_doc'>;

  async function draft(document: ProjectDocument): Promise<void> {
    setPreview({ document });
    const [doc] = (await callOperation('generate_individual_doc', request(document))).documents;
    // The markers are for the next refresh, not for the reader.
    setPreview({ document, draft: doc?.draft.replace(/^<!--.*-->$/gm, '') });
  }
  async function save(document: ProjectDocument): Promise<void> {
    const [doc] = (await mutate('generate_individual_doc', { ...request(document), write: true })).documents;
    if (doc)
      showToast({ text: `${doc.path} ${OUTCOMES[doc.status]}${doc.kept.length > 0 ? '. Your edits are kept' : ''}` });
  }

  return (
    <>
      <ul>
        {documents.map((document) => {
          const { path, purpose, savedAt } = document;
          const name = path.split('/').at(-1);
          const verb = savedAt ? 'Refresh' : 'Draft';
          return (
            <li key={path} className="docs-row">
              <span className={savedAt ? 'docs-name' : 'docs-name tone-muted'}>{name}</span>
              <span className="meta clipped row-aside">
                {savedAt ? `Saved ${formatSavedDay(savedAt, today)}` : purpose}
              </span>
              <span className="row-end">
                {savedAt && <FileButton path={`${folder}/${path}`} />}
                <Button className="small" aria-label={`${verb} ${name}`} onClick={() => attempt(() => draft(document))}>
                  {busy && preview?.document === document ? 'Reading…' : verb}
                </Button>
              </span>
            </li>
          );
        })}
      </ul>
      {error && <Problem message={error} />}
      {preview?.draft !== undefined && (
        <Dialog
          title={preview.document.path}
          submitLabel={preview.document.savedAt ? 'Refresh the file' : 'Save the file'}
          className="docs-preview"
          onSubmit={() => save(preview.document)}
          onClose={() => setPreview(undefined)}
        >
          <p className="docs-note">
            Measured from the code, with no agent. Whatever you have written in the file stays as it is.
          </p>
          {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it must scroll by keyboard too */}
          <div tabIndex={0}>
            <Markdown text={preview.draft} />
          </div>
        </Dialog>
      )}
    </>
  );
}
