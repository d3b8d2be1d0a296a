import type { ReactNode } from 'react';
import { pluralize } from '../../../shared/format-text.ts';
import { links } from '../../../shared/links.ts';
import type { VaultRequest } from '../../../shared/operations/vault/set-up.ts';
import { mutate } from '../../data/sync.ts';
import { callOperation } from '../../data/transport/call.ts';
import { desktop } from '../../data/transport/connection.ts';
import { Button } from '../../ui/controls/Button.tsx';
import { Problem } from '../../ui/feedback/Notice.tsx';
import { useAttempt } from '../../ui/hooks/use-attempt.ts';
import { navigate } from '../../ui/state/location.ts';
import { openCapture } from '../capture/draft.ts';
import type { VaultPreview } from './use-vault-preview.ts';

interface VaultFormProps {
  title: string;
  submitLabel: string;
  ready: boolean;
  onSubmit(): Promise<void>;
  onBack(): void;
  children: ReactNode;
}

export async function enterVault(request: VaultRequest): Promise<void> {
  const { created } = await mutate('init_vault', request);
  navigate(links.today());
  if (created.length > 0) openCapture();
  // macOS asks for permission at the first notification, so send a test before a real one can be missed.
  if (desktop) await callOperation('test_notification', {});
}

export function VaultForm({ title, submitLabel, ready, onSubmit, onBack, children }: VaultFormProps) {
  const { attempt, busy, error } = useAttempt();
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        if (ready) attempt(onSubmit);
      }}
    >
      <h1 className="page-title">{title}</h1>
      {children}
      {error && <Problem message={error} />}
      <footer>
        <Button onClick={onBack}>Back</Button>
        <Button type="submit" variant="primary" disabled={!ready} aria-busy={busy}>
          {submitLabel}
        </Button>
      </footer>
    </form>
  );
}

const MAX_LISTED_FILES = 50;

export const FileList = ({ summary, files, open }: { summary: string; files: string[]; open?: boolean }) =>
  files.length > 0 && (
    <details className="first-run-file-list" open={open}>
      <summary>{summary}</summary>
      <ul>
        {files.slice(0, MAX_LISTED_FILES).map((file) => (
          <li key={file}>{file}</li>
        ))}
        {files.length > MAX_LISTED_FILES && <li>and {files.length - MAX_LISTED_FILES} more</li>}
      </ul>
    </details>
  );

export function VaultFindings({ dir, projects, actions, troubled, areas, toCreate }: VaultPreview) {
  const needs = `${pluralize(troubled.length, 'file')} ${troubled.length === 1 ? 'needs' : 'need'} a look`;
  const counts = [
    pluralize(projects, 'project'),
    pluralize(actions, 'action'),
    ...(troubled.length > 0 ? [needs] : []),
  ];
  return (
    <div className="first-run-findings">
      <p role="status">
        <strong>{counts.join(', ')}</strong>
      </p>
      <p className="meta">In {dir}</p>
      <p className="meta">Areas: {areas.map(({ name }) => name).join(', ')}</p>
      <FileList summary="Files that need a look" files={troubled} />
      <FileList summary={`It has no lists yet, so ${toCreate.length} empty ones are added`} files={toCreate} />
      <p className="meta">
        Opening rewrites nothing. Tasks in your other notes are not tracked; <code>tarmac import</code> copies them to
        the inbox.
      </p>
    </div>
  );
}
