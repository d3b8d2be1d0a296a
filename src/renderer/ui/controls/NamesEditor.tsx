import { X } from 'lucide-react';
import { useRef, useState } from 'react';
import { useAttempt } from '../hooks/use-attempt.ts';
import { IconButton } from './Button.tsx';
import { Field } from './Field.tsx';

interface NamesEditorProps {
  label: string;
  hint: string;
  /** The placeholder of the field for a new name. */
  placeholder: string;
  names: string[];
  onAdd(name: string): Promise<unknown>;
  onRemove(name: string): Promise<unknown>;
}

/** A short list of names as chips, with a field for another. The last one cannot be removed. */
export function NamesEditor({ label, hint, placeholder, names, onAdd, onRemove }: NamesEditorProps) {
  const [typed, setTyped] = useState('');
  const field = useRef<HTMLInputElement>(null);
  const { attempt, error } = useAttempt();

  function add(): void {
    if (typed.trim())
      attempt(() => onAdd(typed.trim()).then(() => setTyped((current) => (current === typed ? '' : current))));
  }
  const remove = (name: string) => attempt(() => onRemove(name).then(() => field.current?.focus()));
  const failure = error && (
    <span className="tone-danger" role="alert">
      {error}
    </span>
  );

  return (
    <Field label={label} hint={failure ?? hint}>
      {(control) => (
        <ul className="names">
          {names.map((name) => (
            <li key={name} className="name">
              {name}
              {names.length > 1 && <IconButton icon={X} label={`Remove ${name}`} onClick={() => remove(name)} />}
            </li>
          ))}
          <li>
            <input
              {...control}
              ref={field}
              placeholder={placeholder}
              value={typed}
              onChange={({ target }) => setTyped(target.value)}
              onBlur={add}
              onKeyDown={(event) => {
                if (event.key !== 'Enter' || event.nativeEvent.isComposing) return;
                event.preventDefault();
                add();
              }}
            />
          </li>
        </ul>
      )}
    </Field>
  );
}
