import { useState } from 'react';
import type { Doc } from '../../shared/docs/doc.ts';
import type { InputOf } from '../../shared/operations/index.ts';
import { call, change } from '../api/client.ts';
import { Button } from '../ui/Button.tsx';
import { FileButton } from '../ui/CopyButton.tsx';
import { Dialog } from '../ui/Dialog.tsx';
import { useToday } from '../ui/dates.ts';
import { Markdown } from '../ui/Markdown.tsx';
import { Problem } from '../ui/Notice.tsx';
import { showToast } from '../ui/toast.ts';
import { useAttempt } from '../ui/use-attempt.ts';
import { type Docs, whenSaved } from './docs.ts';

type Document = Docs<'documents'>[number];

const OUTCOMES: Record<Doc['status'], string> = {
  draft: 'was not written',
  created: 'is written',
  updated: 'is refreshed',
  unchanged: 'was already up to date',
  skipped: 'is your own, so it was left as it is',
};

export function Documents({ folder, documents }: { folder: string; documents: Document[] }) {
  const today = useToday();
  const { attempt, busy, error } = useAttempt();
  const [shown, setShown] = useState<{ document: Document; draft?: string }>();
  const request = ({ template }: Document) =>
    ({ project_path: folder, template_name: template }) as InputOf<'generate_individual_doc'>;

  async function draft(document: Document): Promise<void> {
    setShown({ document });
    const [doc] = (await call('generate_individual_doc', request(document))).documents;
    // The markers are for the next refresh, not for the reader.
    setShown({ document, draft: doc?.draft.replace(/^<!--.*-->$/gm, '') });
  }
  async function save(document: Document): Promise<void> {
    const [doc] = (await change('generate_individual_doc', { ...request(document), write: true })).documents;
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
              <span className="meta clipped row-aside">{savedAt ? `Saved ${whenSaved(savedAt, today)}` : purpose}</span>
              <span className="row-end">
                {savedAt && <FileButton path={`${folder}/${path}`} />}
                <Button className="small" aria-label={`${verb} ${name}`} onClick={() => attempt(() => draft(document))}>
                  {busy && shown?.document === document ? 'Reading…' : verb}
                </Button>
              </span>
            </li>
          );
        })}
      </ul>
      {error && <Problem message={error} />}
      {shown?.draft !== undefined && (
        <Dialog
          title={shown.document.path}
          verb={shown.document.savedAt ? 'Refresh the file' : 'Save the file'}
          className="docs-preview"
          onSubmit={() => save(shown.document)}
          onClose={() => setShown(undefined)}
        >
          <p className="docs-note">
            Measured from the code, with no agent. Whatever you have written in the file stays as it is.
          </p>
          {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it must scroll by keyboard too */}
          <div tabIndex={0}>
            <Markdown text={shown.draft} />
          </div>
        </Dialog>
      )}
    </>
  );
}
