import { use, useRef } from 'react';
import { links } from '../../../shared/links.ts';
import type { OutputOf } from '../../../shared/operations/index.ts';
import type { WaitingApproval } from '../../../shared/operations/runs.ts';
import { useCommands } from '../../ui/commands/bindings.ts';
import { CommandKeys } from '../../ui/commands/CommandKeys.tsx';
import { Toggles } from '../../ui/controls/Toggles.tsx';
import { Problem } from '../../ui/feedback/Notice.tsx';
import { useSessionState } from '../../ui/state/session.ts';
import { CommentDraftKey } from '../comments/drafts.ts';
import { Diff } from '../diff/Diff.tsx';
import { Status } from '../run-status/Status.tsx';
import { Checks } from './Checks.tsx';
import { PlanPart } from './Plan.tsx';

interface EvidenceProps {
  approval: WaitingApproval;
  evidence: OutputOf<'get_evidence'>;
}

/** Comments on the selected text, else on what has the focus or the pointer, else on the whole approval. */
function startCommentAtFocus(body: HTMLElement | null): void {
  const selection = getSelection();
  const selected = selection?.isCollapsed ? undefined : selection?.anchorNode?.parentElement;
  const pointed = [...(body?.querySelectorAll(':hover') ?? [])].at(-1);
  const button = [selected, document.activeElement, pointed]
    .map((element) => element?.closest(':has(> [data-comment])')?.querySelector<HTMLElement>(':scope > [data-comment]'))
    .find(Boolean);
  if (button) button.click();
  else document.querySelector<HTMLElement>('.approvals-decision textarea')?.focus();
}

function ChangesTab({ approval, evidence: { changes, sinceLastRound, changesProblem } }: EvidenceProps) {
  const [since, setSince] = useSessionState<'start' | 'last_round'>(
    `since ${links.approval(approval)}`,
    sinceLastRound?.fileCount ? 'last_round' : 'start',
  );
  const shown = since === 'start' ? changes : sinceLastRound;
  if (changesProblem) return <Problem message={changesProblem} advice="The changes could not be read." />;
  if (!shown) return <p className="tone-muted">The run works outside a git repository, so it has no diff.</p>;
  const choices = { last_round: 'Since the last round', start: 'All changes' };
  return (
    <>
      {sinceLastRound && <Toggles label="Which changes" choices={choices} chosen={since} onChoose={setSince} chips />}
      <Diff key={since} changes={shown} source={{ run_id: approval.runId, node_id: approval.nodeId, since }} />
    </>
  );
}

export function Evidence({ approval, evidence }: EvidenceProps) {
  const { plan, changes, checks } = evidence;
  const body = useRef<HTMLDivElement>(null);
  const commenting = use(CommentDraftKey);
  const [tab, setTab] = useSessionState<'plan' | 'changes' | 'checks'>(
    `tab ${links.approval(approval)}`,
    (evidence.sinceLastRound ?? changes)?.fileCount
      ? 'changes'
      : plan.length === 0 && checks.length > 0
        ? 'checks'
        : 'plan',
  );
  useCommands({ comment: approval.kind === 'gate' && (() => startCommentAtFocus(body.current)) });
  if (plan.length + checks.length === 0 && !changes?.fileCount && !evidence.changesProblem) return null;

  const failed = checks.filter(({ state }) => state === 'failed').length;
  const renderCount = (number = 0) => number > 0 && <span className="meta">{number.toLocaleString('en')}</span>;
  const tabs = {
    plan: 'Plan',
    changes: <>Changes {renderCount(changes?.fileCount)}</>,
    checks: <>Checks {failed > 0 ? <Status state="failed" word={`${failed} failed`} /> : renderCount(checks.length)}</>,
  };
  return (
    <div ref={body} className="approvals-evidence">
      <div className="approvals-evidence-tabs">
        <Toggles label="Evidence" choices={tabs} chosen={tab} onChoose={setTab} />
        {commenting && tab !== 'checks' && (
          <span className="meta approvals-evidence-hint">
            <CommandKeys command="comment" /> comments on {tab === 'plan' ? 'a paragraph' : 'lines'}
          </span>
        )}
      </div>
      {tab === 'plan' && plan.length === 0 && <p className="tone-muted">No agent wrote anything before this.</p>}
      {tab === 'plan' && plan.map((part) => <PlanPart key={part.title} {...part} isOnlyPart={plan.length === 1} />)}
      {tab === 'changes' && <ChangesTab approval={approval} evidence={evidence} />}
      {tab === 'checks' && <Checks checks={checks} />}
    </div>
  );
}
