import { useEffect, useState } from 'react';
import { links } from '../../../shared/links.ts';
import type { InputOf } from '../../../shared/operations/index.ts';
import type { WaitingApproval } from '../../../shared/operations/runs.ts';
import { mutate } from '../../data/sync.ts';
import { Button } from '../../ui/controls/Button.tsx';
import { Notice, Problem } from '../../ui/feedback/Notice.tsx';
import { useAttempt } from '../../ui/hooks/use-attempt.ts';
import { showToast, toastWithLink } from '../../ui/state/toast.ts';
import { deleteDraft } from '../comments/drafts.ts';
import { GateAnswers } from './GateAnswers.tsx';
import { PermissionAnswers } from './PermissionAnswers.tsx';

/** The second half of a double press must not answer the approval that the first half brought up. */
const GUARD_MS = 500;

function useDoublePressGuard(): boolean {
  const [guarded, setGuarded] = useState(true);
  useEffect(() => {
    const timer = setTimeout(setGuarded, GUARD_MS, false);
    return () => clearTimeout(timer);
  }, []);
  return guarded;
}

type ApprovalAnswer = Pick<InputOf<'answer_approval'>, 'decision' | 'text' | 'final' | 'remember'>;

export interface AnswersProps {
  approval: WaitingApproval;
  closed: boolean;
  /** `done` is what the toast says. */
  answer(answer: ApprovalAnswer, done: string): void;
}

interface DecisionProps {
  approval: WaitingApproval;
  gone: boolean;
  standalone?: boolean;
  onDone(): void;
}

export function Decision({ approval, gone, standalone, onDone }: DecisionProps) {
  const { runId, nodeId, request, kind } = approval;
  const { attempt, busy, error } = useAttempt();
  const [answered, setAnswered] = useState(false);
  const closed = useDoublePressGuard() || gone;

  const answer: AnswersProps['answer'] = (fields, done) =>
    attempt(async () => {
      const startLink = location.hash;
      await mutate('answer_approval', { run_id: runId, node_id: nodeId, request, ...fields });
      setAnswered(true);
      deleteDraft(links.approval(approval));
      if (standalone) showToast({ text: done });
      else toastWithLink(done, 'View run', links.run(runId));
      if (location.hash === startLink) onDone();
    });

  const Answers = kind === 'gate' ? GateAnswers : PermissionAnswers;
  const continueButton = (
    <Button variant="quiet" onClick={onDone}>
      Go on
    </Button>
  );
  return (
    <footer className="approvals-decision">
      {error && <Problem message={error} />}
      {gone && !busy && !answered && (
        <div className="approvals-decision-gone" role="status">
          <Notice action={continueButton}>This was answered elsewhere, or replaced by a newer request.</Notice>
        </div>
      )}
      <Answers approval={approval} closed={closed} answer={answer} />
    </footer>
  );
}
