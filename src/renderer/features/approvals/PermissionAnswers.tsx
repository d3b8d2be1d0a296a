import { useState } from 'react';
import type { Remember } from '../../../shared/run/agent-use.ts';
import { useOperation } from '../../data/query/use-operation.ts';
import { Button } from '../../ui/controls/Button.tsx';
import { Toggles } from '../../ui/controls/Toggles.tsx';
import type { AnswersProps } from './Decision.tsx';

export function PermissionAnswers({ approval: { runId, rule }, closed, answer }: AnswersProps) {
  const [scope, setScope] = useState<Remember | 'once'>('once');
  const folder = useOperation('get_run_outline', { run_id: runId }).data?.folder;
  const remember = scope === 'once' ? undefined : scope;
  const scopes = { once: 'Once', run: 'For this run', ...(folder && { repository: 'Always in this repository' }) };
  return (
    <>
      {rule && remember && (
        <p className="meta approvals-decision-rule">
          The same answer is given, unasked, to exactly <code>{rule}</code>
          {remember === 'repository' && ` in ${folder}. Settings can revoke it`}.
        </p>
      )}
      {rule && <Toggles label="How long the answer holds" choices={scopes} chosen={scope} onChoose={setScope} chips />}
      <fieldset aria-label="Your answer" disabled={closed}>
        <Button onClick={() => answer({ decision: 'reject', remember }, 'Refused')}>Refuse</Button>
        <Button
          variant="primary"
          command="approve"
          disabled={closed}
          onClick={() => answer({ decision: 'approve', remember }, 'Allowed')}
        >
          Allow
        </Button>
      </fieldset>
    </>
  );
}
