import { useRef, useState } from 'react';
import { pluralize } from '../../../shared/format-text.ts';
import { links } from '../../../shared/links.ts';
import { formatRejectionReason } from '../../../shared/run/changes.ts';
import { isModPressed } from '../../ui/commands/modifier.ts';
import { Button } from '../../ui/controls/Button.tsx';
import { Dialog } from '../../ui/overlays/Dialog.tsx';
import { hasText, removeComment, setNote, useApprovalDraft } from '../comments/drafts.ts';
import type { AnswersProps } from './Decision.tsx';

export function GateAnswers({ approval, closed, answer }: AnswersProps) {
  const { revisable, decisions = [] } = approval;
  const key = links.approval(approval);
  const draft = useApprovalDraft(key);
  const comments = draft.comments.filter(hasText);
  const text = formatRejectionReason(comments, draft.note) || undefined;
  const [asking, setAsking] = useState<'reject' | 'approve' | 'reason'>();
  const field = useRef<HTMLTextAreaElement>(null);

  const approve = () => answer({ decision: 'approve', text: draft.note.trim() || undefined }, 'Approved');
  function requestChanges(): void {
    if (text) answer({ decision: 'reject', text }, 'Changes requested');
    else {
      setAsking('reason');
      field.current?.focus();
    }
  }

  // If the gate can be revised, the Request changes button stands for its `reject` decision.
  const others = decisions.filter(({ id }) => id !== 'approve' && !(id === 'reject' && revisable));
  const listsReject = others.some(({ id, label = id }) => label.toLowerCase() === 'reject');
  const close = () => setAsking(undefined);
  return (
    <>
      {comments.length > 0 && (
        <details className="approvals-decision-drafts">
          <summary>{pluralize(comments.length, 'comment')} will go out with Request changes</summary>
          <ul>
            {comments.map(({ at, path, line, comment }) => (
              <li key={at}>
                <code className="clipped">{`${path}:${line}`}</code>
                <span className="clipped">{comment}</span>
                <Button variant="quiet" className="small" onClick={() => removeComment(key, at)}>
                  Remove
                </Button>
              </li>
            ))}
          </ul>
        </details>
      )}
      <textarea
        ref={field}
        className="input"
        aria-label="Comment"
        placeholder={asking === 'reason' ? 'Say what should change' : 'Add a comment'}
        value={draft.note}
        onChange={({ target }) => setNote(key, target.value)}
        onKeyDown={(event) => {
          // Mod+Enter normally approves. That is wrong after Request changes, and needs confirming if there is a
          // comment.
          const isAmbiguous = asking === 'reason' || (revisable && draft.note.trim());
          if (!isAmbiguous || event.key !== 'Enter' || !isModPressed(event)) return;
          event.preventDefault();
          if (closed) return;
          if (asking === 'reason') requestChanges();
          else setAsking('approve');
        }}
      />
      <fieldset aria-label="Your answer" disabled={closed}>
        {!listsReject && (
          <Button variant="quiet danger" command="reject" disabled={closed} onClick={() => setAsking('reject')}>
            Reject
          </Button>
        )}
        {others.map(({ id, label = id }) => (
          <Button key={id} onClick={() => answer({ decision: id, text }, `Answered “${label}”`)}>
            {label}
          </Button>
        ))}
        {revisable && (
          <Button command="requestChanges" disabled={closed} onClick={requestChanges}>
            Request changes
          </Button>
        )}
        <Button
          variant="primary"
          command="approve"
          disabled={closed}
          onClick={comments.length > 0 ? () => setAsking('approve') : approve}
        >
          {decisions.find(({ id }) => id === 'approve')?.label ?? 'Approve'}
        </Button>
      </fieldset>
      {asking === 'reject' && (
        <Dialog
          destructive
          title="Reject and end the run?"
          submitLabel="Reject"
          onSubmit={async () => answer({ decision: 'reject', text, final: true }, 'Rejected')}
          onClose={close}
        >
          <p>The run cannot be resumed. If it came from an action, the action returns to its list.</p>
        </Dialog>
      )}
      {asking === 'approve' && (
        <Dialog
          destructive
          title={comments.length > 0 ? 'Approve without your comments?' : 'Approve with this comment?'}
          submitLabel="Approve"
          onSubmit={async () => approve()}
          onClose={close}
        >
          <p>
            {comments.length > 0
              ? 'Comments on paragraphs and lines go out only with Request changes. Approving drops them.'
              : 'The run goes on with the work as it is. To have it revised first, choose Request changes.'}
          </p>
        </Dialog>
      )}
    </>
  );
}
