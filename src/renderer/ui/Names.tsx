import { X } from 'lucide-react';
import { useRef, useState } from 'react';
import { IconButton } from './Button.tsx';
import { Field } from './Field.tsx';
import { useAttempt } from './use-attempt.ts';
import './names.css';

interface NamesProps {
  label: string;
  hint: string;
  /** What the field for a new name says. */
  adding: string;
  names: string[];
  onAdd(name: string): Promise<unknown>;
  onRemove(name: string): Promise<unknown>;
}

/** A short list of names as chips, with a field for another. The last one cannot be removed. */
export function Names({ label, hint, adding, names, onAdd, onRemove }: NamesProps) {
  const [typed, setTyped] = useState('');
  const field = useRef<HTMLInputElement>(null);
  const { attempt, error } = useAttempt();

  function add(): void {
    if (typed.trim()) attempt(() => onAdd(typed.trim()).then(() => setTyped((now) => (now === typed ? '' : now))));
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
              placeholder={adding}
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
