import { Trash2 } from 'lucide-react';
import { holdsMod } from '../commands/modifier.ts';
import { IconButton } from '../ui/Button.tsx';
import { type DraftComment, fieldId, isWritten, removeComment, writeComment } from './drafts.ts';

interface CommentProps {
  draft: string;
  comment: DraftComment;
  /** What the keyboard goes back to. */
  onLeave(): void;
}

/** A draft, in place under what it is about. */
export function Comment({ draft, comment, onLeave }: CommentProps) {
  const { at, path, line } = comment;
  function remove(): void {
    removeComment(draft, at);
    onLeave();
  }
  return (
    <div className="comment">
      <textarea
        id={fieldId(at)}
        className="input"
        aria-label={`Comment on ${path}:${line}`}
        placeholder="What should change here?"
        value={comment.comment}
        onChange={({ target }) => writeComment(draft, at, target.value)}
        onKeyDown={(event) => {
          // Elsewhere Mod+Enter approves, which is the last thing that the writer of a comment means.
          if (event.key !== 'Escape' && !(event.key === 'Enter' && holdsMod(event))) return;
          if (event.nativeEvent.isComposing) return;
          event.preventDefault();
          if (isWritten(comment)) onLeave();
          else remove();
        }}
      />
      <IconButton icon={Trash2} label="Remove comment" onClick={remove} />
    </div>
  );
}
