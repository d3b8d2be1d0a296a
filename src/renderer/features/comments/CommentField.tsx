import { Trash2 } from 'lucide-react';
import { isModPressed } from '../../ui/commands/modifier.ts';
import { IconButton } from '../../ui/controls/Button.tsx';
import { commentFieldId, type DraftComment, hasText, removeComment, writeComment } from './drafts.ts';

import './comments.css';

interface CommentFieldProps {
  className: string;
  draft: string;
  comment: DraftComment;
  /** Moves the focus back to the line or paragraph. */
  onLeave(): void;
}

/** An unsent comment, shown under the line or paragraph that it is about. */
export function CommentField({ className, draft, comment, onLeave }: CommentFieldProps) {
  const { at, path, line } = comment;
  function remove(): void {
    removeComment(draft, at);
    onLeave();
  }
  return (
    <div className={`comments-field ${className}`}>
      <textarea
        id={commentFieldId(at)}
        className="input"
        aria-label={`Comment on ${path}:${line}`}
        placeholder="What should change here?"
        value={comment.comment}
        onChange={({ target }) => writeComment(draft, at, target.value)}
        onKeyDown={(event) => {
          // Elsewhere Mod+Enter approves, which nobody who is writing a comment means to do.
          if (event.key !== 'Escape' && !(event.key === 'Enter' && isModPressed(event))) return;
          if (event.nativeEvent.isComposing) return;
          event.preventDefault();
          if (hasText(comment)) onLeave();
          else remove();
        }}
      />
      <IconButton icon={Trash2} label="Remove comment" onClick={remove} />
    </div>
  );
}
