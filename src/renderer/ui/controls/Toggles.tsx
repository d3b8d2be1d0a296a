import type { ReactNode } from 'react';

interface TogglesProps<Key extends string> {
  label: string;
  choices: Partial<Record<NoInfer<Key>, ReactNode>>;
  chosen: Key;
  chips?: boolean;
  onChoose(key: NoInfer<Key>): void;
}

/** Like `Tabs`, for a choice that is not in the URL. */
export const Toggles = <Key extends string>({ label, choices, chosen, chips, onChoose }: TogglesProps<Key>) => (
  <fieldset className={chips ? 'toggles chips' : 'toggles'} aria-label={label}>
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
