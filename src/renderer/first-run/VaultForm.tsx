import type { ReactNode } from 'react';
import { pluralize } from '../../shared/format-text.ts';
import { links } from '../../shared/links.ts';
import type { VaultRequest } from '../../shared/operations/vault/set-up.ts';
import { call, change } from '../api/client.ts';
import { desktop } from '../api/connection.ts';
import { openCapture } from '../capture/draft.ts';
import { Button } from '../ui/Button.tsx';
import { go } from '../ui/location.ts';
import { Problem } from '../ui/Notice.tsx';
import { useAttempt } from '../ui/use-attempt.ts';
import type { Preview } from './use-preview.ts';

interface VaultFormProps {
  title: string;
  verb: string;
  ready: boolean;
  onSubmit(): Promise<void>;
  onBack(): void;
  children: ReactNode;
}

export async function enterVault(request: VaultRequest): Promise<void> {
  const { created } = await change('init_vault', request);
  go(links.today());
  if (created.length > 0) openCapture();
  // macOS asks for the permission at the first notification, which had better not be a run's.
  if (desktop) await call('test_notification', {});
}

export function VaultForm({ title, verb, ready, onSubmit, onBack, children }: VaultFormProps) {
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
        <Button type="submit" look="primary" disabled={!ready} aria-busy={busy}>
          {verb}
        </Button>
      </footer>
    </form>
  );
}

const MOST_FILES = 50;

export const FileList = ({ summary, files, open }: { summary: string; files: string[]; open?: boolean }) =>
  files.length > 0 && (
    <details className="file-list" open={open}>
      <summary>{summary}</summary>
      <ul>
        {files.slice(0, MOST_FILES).map((file) => (
          <li key={file}>{file}</li>
        ))}
        {files.length > MOST_FILES && <li>and {files.length - MOST_FILES} more</li>}
      </ul>
    </details>
  );

export function Findings({ dir, projects, actions, troubled, areas, toCreate }: Preview) {
  const needs = `${pluralize(troubled.length, 'file')} ${troubled.length === 1 ? 'needs' : 'need'} a look`;
  const counts = [
    pluralize(projects, 'project'),
    pluralize(actions, 'action'),
    ...(troubled.length > 0 ? [needs] : []),
  ];
  return (
    <div className="findings">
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
