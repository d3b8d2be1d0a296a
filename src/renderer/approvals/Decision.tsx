import { useEffect, useRef, useState } from 'react';
import { links } from '../../shared/links.ts';
import type { WaitingApproval } from '../../shared/operations/runs.ts';
import { change } from '../api/client.ts';
import { Button } from '../ui/Button.tsx';
import { Dialog } from '../ui/Dialog.tsx';
import { Notice, Problem } from '../ui/Notice.tsx';
import { toastWithLink } from '../ui/toast.ts';
import { useAttempt } from '../ui/use-attempt.ts';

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

export function Decision({ approval, gone }: { approval: WaitingApproval; gone: boolean }) {
  const { runId, nodeId, request, kind, revisable, decisions = [] } = approval;
  const [comment, setComment] = useState('');
  const [needsComment, setNeedsComment] = useState(false);
  const [rejecting, setRejecting] = useState(false);
  const field = useRef<HTMLTextAreaElement>(null);
  const { attempt, busy, error } = useAttempt();
  const closed = useGuard() || gone;

  async function answer(decision: string, done: string, final?: boolean): Promise<void> {
    const text = comment.trim() || undefined;
    await change('answer_approval', { run_id: runId, node_id: nodeId, request, decision, text, final });
    toastWithLink(done, 'View run', links.run(runId));
    if (location.hash === links.approval(approval)) location.replace(links.approvals());
  }
  const press = (decision: string, done: string) => () => attempt(() => answer(decision, done));

  function requestChanges(): void {
    setNeedsComment(!comment.trim());
    if (comment.trim()) press('reject', 'Changes requested')();
    else field.current?.focus();
  }

  const labelOf = (id: string) => decisions.find((decision) => decision.id === id)?.label;
  const others = decisions.filter(({ id }) => id !== 'approve');
  const gate = kind === 'gate';
  return (
    <footer className="decision">
      {error && <Problem message={error} />}
      {gone && !busy && !rejecting && (
        <Notice
          action={
            <a className="button quiet" href={links.approvals()}>
              Back to the queue
            </a>
          }
        >
          This was answered elsewhere, or replaced by a newer request.
        </Notice>
      )}
      {gate && (
        <textarea
          ref={field}
          className="input"
          aria-label="Comment"
          placeholder={needsComment ? 'Say what should change, then press Request changes' : 'Add a comment'}
          value={comment}
          onChange={({ target }) => setComment(target.value)}
        />
      )}
      <fieldset aria-label="Your answer" disabled={closed}>
        {gate && !others.some(({ id }) => id === 'reject') && (
          <Button look="quiet danger" onClick={() => setRejecting(true)}>
            Reject
          </Button>
        )}
        {!gate && <Button onClick={press('reject', 'Refused')}>Refuse</Button>}
        {others.map(({ id, label = id }) => (
          <Button key={id} onClick={press(id, `Answered “${label}”`)}>
            {label}
          </Button>
        ))}
        {revisable && (
          <Button command="requestChanges" onClick={requestChanges}>
            Request changes
          </Button>
        )}
        <Button look="primary" command="approve" onClick={press('approve', gate ? 'Approved' : 'Allowed')}>
          {labelOf('approve') ?? (gate ? 'Approve' : 'Allow once')}
        </Button>
      </fieldset>
      {rejecting && (
        <Dialog
          grave
          title="Reject and end the run?"
          verb="Reject"
          onSubmit={() => answer('reject', 'Rejected', true)}
          onClose={() => setRejecting(false)}
        >
          <p>The run cannot be resumed. If it came from an action, the action returns to its list.</p>
        </Dialog>
      )}
    </footer>
  );
}
