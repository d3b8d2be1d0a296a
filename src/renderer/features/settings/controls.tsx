// What the pages of Settings are made of. Each control saves as it is changed.

import { type ComponentProps, type ReactNode, useId, useState } from 'react';
import { messageOf } from '../../../shared/errors.ts';
import type { Settings } from '../../../shared/operations/settings.ts';
import type { Preferences } from '../../../shared/preferences.ts';
import { mutate } from '../../data/sync.ts';
import { CopyButton } from '../../ui/controls/CopyButton.tsx';

export interface SettingsPageProps {
  settings: Settings;
}

interface Labelled {
  label: string;
  hint?: ReactNode;
}

interface SettingControlProps<Value> extends Labelled {
  value: Value;
  onSave(value: Value): unknown;
}

export const savePreference =
  <Key extends keyof Preferences>(key: Key) =>
  (value: Preferences[Key]) =>
    mutate('update_preferences', { [key]: value });

export const SettingGroup = ({ title, hint, children }: { title: string; hint?: ReactNode; children: ReactNode }) => (
  <section className="settings-group">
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
    <div className="settings-row">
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

/** Shows the new value at once, and the saved value again when the save succeeds or fails. */
export function useOptimisticSave<Value>(savedValue: Value, onSave: (value: Value) => unknown) {
  const [state, setState] = useState<{ wanted?: Value; error?: string }>({});
  async function save(wanted: Value): Promise<boolean> {
    const request = { wanted };
    setState(request);
    const error = await (async () => void (await onSave(wanted)))().catch(messageOf);
    setState((current) => (current === request ? { error } : current));
    return error === undefined;
  }
  return { value: state.wanted ?? savedValue, error: state.error, save };
}

export function SwitchSetting({ value: stored, onSave, ...words }: SettingControlProps<boolean>) {
  const { value, error, save } = useOptimisticSave(stored, onSave);
  return (
    <Setting {...words} error={error}>
      {(control) => (
        <input
          {...control}
          type="checkbox"
          className="settings-switch"
          checked={value}
          onChange={({ target }) => void save(target.checked)}
        />
      )}
    </Setting>
  );
}

export function SelectSetting<Value extends string>(
  props: SettingControlProps<Value> & { options: Record<Value, string> },
) {
  const { value, error, save } = useOptimisticSave(props.value, props.onSave);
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

type TextSettingProps = SettingControlProps<string> &
  Pick<ComponentProps<'input'>, 'type' | 'min' | 'required' | 'placeholder'>;

/** Saves on Enter or on blur. A value that is refused stays in the field. */
export function TextSetting({ label, hint, value: stored, onSave, ...input }: TextSettingProps) {
  const [typed, setTyped] = useState<string>();
  const [invalid, setInvalid] = useState('');
  const { error, save } = useOptimisticSave(stored, onSave);

  async function commit({ validationMessage }: HTMLInputElement): Promise<void> {
    setInvalid(validationMessage);
    if (typed !== undefined && !validationMessage && (await save(typed)))
      setTyped((current) => (current === typed ? undefined : current));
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

export const NumberSetting = ({ value, onSave, ...words }: SettingControlProps<number>) => (
  <TextSetting
    {...words}
    type="number"
    min={1}
    required
    value={String(value)}
    onSave={(text) => onSave(Number(text))}
  />
);

/** Text to be pasted elsewhere. */
export const Snippet = ({ text }: { text: string }) => (
  <div className="settings-snippet">
    <pre>{text}</pre>
    <CopyButton label="Copy" text={text} />
  </div>
);
