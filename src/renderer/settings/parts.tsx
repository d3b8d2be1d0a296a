// What the pages of Settings are made of. Each control saves as it is changed.
import { type ComponentProps, type ReactNode, useId, useState } from 'react';
import { messageOf } from '../../shared/errors.ts';
import type { Settings } from '../../shared/operations/settings.ts';
import type { Preferences } from '../../shared/preferences.ts';
import { change } from '../api/client.ts';
import { CopyButton } from '../ui/CopyButton.tsx';

export interface PageProps {
  settings: Settings;
}

interface Labelled {
  label: string;
  hint?: ReactNode;
}

interface Saving<Value> extends Labelled {
  value: Value;
  onSave(value: Value): unknown;
}

export const savePreference =
  <Key extends keyof Preferences>(key: Key) =>
  (value: Preferences[Key]) =>
    change('update_preferences', { [key]: value });

export const Group = ({ title, hint, children }: { title: string; hint?: ReactNode; children: ReactNode }) => (
  <section className="setting-group">
    <h3>{title}</h3>
    {hint && <p className="meta">{hint}</p>}
    {children}
  </section>
);

interface SettingProps extends Labelled {
  error?: string;
  /** A function is given the attributes that tie its control to the label. */
  children?: ReactNode | ((control: { id: string; 'aria-describedby': string }) => ReactNode);
}

export function Setting({ label, hint, error, children }: SettingProps) {
  const id = useId();
  const isControl = typeof children === 'function';
  return (
    <div className="setting">
      <div>
        {isControl ? <label htmlFor={id}>{label}</label> : <span>{label}</span>}
        <div id={`${id}-hint`} className="meta">
          {hint}
          {error && (
            <p className="tone-danger" role="alert">
              {error}
            </p>
          )}
        </div>
      </div>
      {isControl ? children({ id, 'aria-describedby': `${id}-hint` }) : children}
    </div>
  );
}

/** The new value shows at once, and gives way to the stored one when the save is over, however that went. */
export function useSaving<Value>(stored: Value, onSave: (value: Value) => unknown) {
  const [state, setState] = useState<{ wanted?: Value; error?: string }>({});
  async function save(wanted: Value): Promise<boolean> {
    const mine = { wanted };
    setState(mine);
    const error = await (async () => void (await onSave(wanted)))().catch(messageOf);
    setState((now) => (now === mine ? { error } : now));
    return error === undefined;
  }
  return { value: state.wanted ?? stored, error: state.error, save };
}

export function Switch({ value: stored, onSave, ...words }: Saving<boolean>) {
  const { value, error, save } = useSaving(stored, onSave);
  return (
    <Setting {...words} error={error}>
      {(control) => (
        <input
          {...control}
          type="checkbox"
          className="switch"
          checked={value}
          onChange={({ target }) => void save(target.checked)}
        />
      )}
    </Setting>
  );
}

export function Choice<Value extends string>(props: Saving<Value> & { options: Record<Value, string> }) {
  const { value, error, save } = useSaving(props.value, props.onSave);
  return (
    <Setting label={props.label} hint={props.hint} error={error}>
      {(control) => (
        <select
          {...control}
          className="input"
          value={value}
          onChange={({ target }) => void save(target.value as Value)}
        >
          {Object.entries<string>(props.options).map(([option, words]) => (
            <option key={option} value={option}>
              {words}
            </option>
          ))}
        </select>
      )}
    </Setting>
  );
}

type EntryProps = Saving<string> & Pick<ComponentProps<'input'>, 'type' | 'min' | 'required' | 'placeholder'>;

/** Saved on Enter, or on leaving the field. What is refused stays in it. */
export function Entry({ label, hint, value: stored, onSave, ...input }: EntryProps) {
  const [typed, setTyped] = useState<string>();
  const [invalid, setInvalid] = useState('');
  const { error, save } = useSaving(stored, onSave);

  async function commit({ validationMessage }: HTMLInputElement): Promise<void> {
    setInvalid(validationMessage);
    if (typed !== undefined && !validationMessage && (await save(typed)))
      setTyped((now) => (now === typed ? undefined : now));
  }

  return (
    <Setting label={label} hint={hint} error={invalid || error}>
      {(control) => (
        <input
          {...control}
          {...input}
          className="input"
          spellCheck={false}
          value={typed ?? stored}
          onChange={({ target }) => setTyped(target.value)}
          onBlur={({ target }) => void commit(target)}
          onKeyDown={({ key, nativeEvent, currentTarget }) => {
            if (key === 'Enter' && !nativeEvent.isComposing) void commit(currentTarget);
          }}
        />
      )}
    </Setting>
  );
}

export const Count = ({ value, onSave, ...words }: Saving<number>) => (
  <Entry {...words} type="number" min={1} required value={String(value)} onSave={(text) => onSave(Number(text))} />
);

/** Text to be pasted elsewhere. */
export const Snippet = ({ text }: { text: string }) => (
  <div className="snippet">
    <pre>{text}</pre>
    <CopyButton label="Copy" text={text} />
  </div>
);
