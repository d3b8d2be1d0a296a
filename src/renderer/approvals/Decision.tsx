import { useEffect, useState } from 'react';
import { links } from '../../shared/links.ts';
import type { InputOf } from '../../shared/operations/index.ts';
import type { WaitingApproval } from '../../shared/operations/runs.ts';
import { change } from '../api/client.ts';
import { Button } from '../ui/Button.tsx';
import { Notice, Problem } from '../ui/Notice.tsx';
import { showToast, toastWithLink } from '../ui/toast.ts';
import { useAttempt } from '../ui/use-attempt.ts';
import { dropDraft } from './drafts.ts';
import { GateAnswers } from './GateAnswers.tsx';
import { PermissionAnswers } from './PermissionAnswers.tsx';

/** The second half of a double press must not answer the approval that the first half brought up. */
const GUARD_MS = 500;

function useGuard(): boolean {
  const [guarded, setGuarded] = useState(true);
  useEffect(() => {
    const timer = setTimeout(setGuarded, GUARD_MS, false);
    return () => clearTimeout(timer);
  }, []);
  return guarded;
}

type Answer = Pick<InputOf<'answer_approval'>, 'decision' | 'text' | 'final' | 'remember'>;

export interface AnswersProps {
  approval: WaitingApproval;
  closed: boolean;
  /** `done` is what the toast says. */
  answer(answer: Answer, done: string): void;
}

interface DecisionProps {
  approval: WaitingApproval;
  gone: boolean;
  alone?: boolean;
  onDone(): void;
}

export function Decision({ approval, gone, alone, onDone }: DecisionProps) {
  const { runId, nodeId, request, kind } = approval;
  const { attempt, busy, error } = useAttempt();
  const [answered, setAnswered] = useState(false);
  const closed = useGuard() || gone;

  const answer: AnswersProps['answer'] = (given, done) =>
    attempt(async () => {
      const here = location.hash;
      await change('answer_approval', { run_id: runId, node_id: nodeId, request, ...given });
      setAnswered(true);
      dropDraft(links.approval(approval));
      if (alone) showToast({ text: done });
      else toastWithLink(done, 'View run', links.run(runId));
      if (location.hash === here) onDone();
    });

  const Answers = kind === 'gate' ? GateAnswers : PermissionAnswers;
  const onward = (
    <Button look="quiet" onClick={onDone}>
      Go on
    </Button>
  );
  return (
    <footer className="decision">
      {error && <Problem message={error} />}
      {gone && !busy && !answered && (
        <div className="decision-gone" role="status">
          <Notice action={onward}>This was answered elsewhere, or replaced by a newer request.</Notice>
        </div>
      )}
      <Answers approval={approval} closed={closed} answer={answer} />
    </footer>
  );
}
