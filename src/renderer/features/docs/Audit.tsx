import { mutate } from '../../data/sync.ts';
import { Button } from '../../ui/controls/Button.tsx';
import { Problem } from '../../ui/feedback/Notice.tsx';
import { useAttempt } from '../../ui/hooks/use-attempt.ts';
import { stripTitle } from '../../ui/text/SafeMarkdown.tsx';
import { useToday } from '../../ui/time/dates.ts';
import { FileButton } from '../files/FileButtons.tsx';
import { Markdown } from '../files/Markdown.tsx';
import { formatSavedDay, type ProjectDocs } from './docs.ts';

export function Audit({ folder, audit: { hasStandards, latest } }: { folder: string; audit: ProjectDocs<'audit'> }) {
  const today = useToday();
  const { attempt, busy, error } = useAttempt();
  const run = () => mutate('audit_repository', { project_path: folder });
  const verdict =
    latest?.score === undefined ? 'There was no code to score' : `${latest.score} of 100, grade ${latest.grade}`;
  return (
    <>
      <div className="docs-row">
        {latest ? (
          <>
            <strong>{verdict}</strong>
            <span className="meta">{formatSavedDay(latest.savedAt, today)}</span>
          </>
        ) : (
          <p className="docs-note">
            An audit scores the code against its standards
            {!hasStandards && ', which are first written down from what it already does'}. It saves its files in{' '}
            <code>coderef</code>.
          </p>
        )}
        <span className="row-end">
          {latest && <FileButton path={`${folder}/${latest.path}`} />}
          <Button className="small" onClick={() => attempt(run)}>
            {busy ? 'Auditing…' : 'Run audit'}
          </Button>
        </span>
      </div>
      {error && <Problem message={error} />}
      {latest && (
        <details className="docs-report">
          <summary>Report</summary>
          <Markdown text={stripTitle(latest.report)} />
        </details>
      )}
    </>
  );
}
