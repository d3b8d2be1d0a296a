import { call, change } from '../api/client.ts';
import { Button } from '../ui/Button.tsx';
import { FileButton } from '../ui/CopyButton.tsx';
import { useToday } from '../ui/dates.ts';
import { Markdown, withoutTitle } from '../ui/Markdown.tsx';
import { Problem } from '../ui/Notice.tsx';
import { useAttempt } from '../ui/use-attempt.ts';
import { type Docs, whenSaved } from './docs.ts';

export function Audit({ folder, audit: { hasStandards, latest } }: { folder: string; audit: Docs<'audit'> }) {
  const today = useToday();
  const { attempt, busy, error } = useAttempt();
  async function run(): Promise<void> {
    if (!hasStandards) await call('establish_standards', { project_path: folder });
    await change('audit_codebase', { project_path: folder });
  }
  const verdict =
    latest?.score === undefined ? 'There was no code to score' : `${latest.score} of 100, grade ${latest.grade}`;
  return (
    <>
      <div className="docs-row">
        {latest ? (
          <>
            <strong>{verdict}</strong>
            <span className="meta">{whenSaved(latest.savedAt, today)}</span>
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
          <Markdown text={withoutTitle(latest.report)} />
        </details>
      )}
    </>
  );
}
