import type { OutputOf } from '../../../shared/operations/index.ts';
import { Status } from '../run-status/Status.tsx';

type Check = OutputOf<'get_evidence'>['checks'][number];

function describeCheck({ state, exitCode }: Check): string | undefined {
  if (exitCode !== undefined) return `Exit code ${exitCode}`;
  return state === 'skipped' || state === 'pending' ? 'Not run' : undefined;
}

export function Checks({ checks }: { checks: Check[] }) {
  if (checks.length === 0) return <p className="tone-muted">No command ran before this, so nothing was checked.</p>;
  return (
    <ul className="approvals-checks">
      {checks.map((check) => (
        <li key={check.nodeId}>
          <p>
            <strong>{check.nodeId}</strong> <Status state={check.state} word={describeCheck(check)} />
          </p>
          {check.error && <pre className="failed">{check.error}</pre>}
          {check.output && <pre>{check.output}</pre>}
        </li>
      ))}
    </ul>
  );
}
