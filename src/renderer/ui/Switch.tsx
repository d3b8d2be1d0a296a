import type { ReactNode } from 'react';
import './switch.css';

interface SwitchProps<Key extends string> {
  label: string;
  choices: Partial<Record<NoInfer<Key>, ReactNode>>;
  chosen: Key;
  chips?: boolean;
  onChoose(key: NoInfer<Key>): void;
}

/** Like `Tabs`, for a choice that is no part of the view's address. */
export const Switch = <Key extends string>({ label, choices, chosen, chips, onChoose }: SwitchProps<Key>) => (
  <fieldset className={chips ? 'switch chips' : 'switch'} aria-label={label}>
    {Object.entries<ReactNode>(choices).map(([key, title]) => (
      <button
        key={key}
        type="button"
        className={chips ? 'button quiet chip' : 'button quiet'}
        aria-pressed={key === chosen}
        onClick={() => onChoose(key as Key)}
      >
        {title}
      </button>
    ))}
  </fieldset>
);
