import { Plus } from 'lucide-react';
import { useState } from 'react';
import { change } from '../api/client.ts';
import { Problem } from '../ui/Notice.tsx';
import { toastWithUndo } from '../ui/toast.ts';
import { useAttempt } from '../ui/use-attempt.ts';
import './actions.css';

interface AddLineProps {
  contexts: readonly string[];
  /** The context to offer first. */
  usual?: string | null;
  project?: string;
}

/** Adds a next action to one of `contexts`, with a choice if there are several. */
export function AddLine({ contexts, usual, project }: AddLineProps) {
  const [text, setText] = useState('');
  const [chosen, setChosen] = useState<string>();
  const { attempt, error } = useAttempt();
  const context = chosen ?? contexts.find((name) => name === usual) ?? contexts[0];
  if (!context) return null;

  const add = async () => {
    await change('add_action', { text, context, project });
    // The next action may have been begun while this one was being written.
    setText((typed) => (typed.startsWith(text) ? typed.slice(text.length) : typed));
    toastWithUndo(`Added to ${context}`);
  };

  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        if (text.trim()) attempt(add);
      }}
    >
      <div className="row add-line">
        <Plus className="tone-muted" />
        <input
          aria-label={project ? 'Add an action' : `Add an action to ${context}`}
          placeholder="Add an action"
          value={text}
          onChange={({ target }) => setText(target.value)}
        />
        {contexts.length > 1 && (
          <select aria-label="Context" value={context} onChange={({ target }) => setChosen(target.value)}>
            {contexts.map((name) => (
              <option key={name}>{name}</option>
            ))}
          </select>
        )}
      </div>
      {error && <Problem message={error} />}
    </form>
  );
}
