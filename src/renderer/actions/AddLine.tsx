import { ChevronDown, Plus } from 'lucide-react';
import { useEffect, useRef, useState } from 'react';
import { messageOf } from '../../shared/errors.ts';
import { holdsMod } from '../commands/modifier.ts';
import { todayNow } from '../ui/dates.ts';
import { MenuButton } from '../ui/Menu.tsx';
import { Problem } from '../ui/Notice.tsx';
import { usePreferences } from '../ui/preferences.ts';
import { quoted } from '../ui/quoted.ts';
import { recalled, useRemembered } from '../ui/remembered.ts';
import { edit } from '../vault/edit.ts';
import { actionsOf } from '../vault/lookups.ts';
import { useVault } from '../vault/mirror.ts';
import { contextsOf } from '../vault/questions.ts';
import { listTitle, readTyped, type Tokens } from '../vault/tokens.ts';

/** What its group gives each new action. With no `context`, the line offers a choice. */
interface AddLineProps extends Tokens {
  /** Names the group, for a screen reader. */
  to: string;
  placeholder?: string;
  focused?: boolean;
}

export function AddLine({ to, placeholder = 'Add an action', focused, ...group }: AddLineProps) {
  const vault = useVault();
  const draftKey = `add ${JSON.stringify(group)}`;
  const [typed, setTyped] = useRemembered(draftKey, '');
  const [chosen, setChosen] = useState<string>();
  const [failure, setFailure] = useState<string>();
  const [hasJustAdded, setJustAdded] = useState(false);
  const field = useRef<HTMLInputElement>(null);
  const siblings = group.project ? actionsOf(vault, group.project) : [];
  const theirs = siblings.find(({ state }) => state === 'next')?.context;
  const context = group.context ?? chosen ?? vault.contexts.find((name) => name === theirs) ?? contextsOf(vault)[0];
  useEffect(() => {
    if (focused) field.current?.focus();
  }, [focused]);
  if (!context) return null;

  function add(usual: string): void {
    const step = { do: 'add', ...group, context: usual, ...readTyped(typed, vault, todayNow()) } as const;
    if (!step.text) return;
    setTyped('');
    setJustAdded(true);
    setFailure(undefined);
    if (vault.contexts.includes(step.context)) usePreferences.setState({ lastContext: step.context });
    edit(`Added ${quoted(step.text)} to ${listTitle(step.context)}`, [step]).catch((error) => {
      // The next action may have been begun meanwhile.
      setTyped(`${typed} ${recalled<string>(draftKey) ?? ''}`.trim());
      setFailure(messageOf(error));
    });
  }

  function choose(name: string): void {
    setChosen(name);
    field.current?.focus();
  }

  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        add(context);
      }}
    >
      <div className="row add-line">
        <Plus className="tone-muted" />
        <input
          ref={field}
          className="bare-input"
          aria-label={`Add an action to ${to}`}
          placeholder={placeholder}
          value={typed}
          data-spent={(hasJustAdded && !typed) || undefined}
          onChange={({ target }) => {
            setTyped(target.value);
            setJustAdded(false);
          }}
          // In the review this key also moves on.
          onKeyDown={(event) => event.key === 'Enter' && holdsMod(event) && add(context)}
        />
        {!group.context && (
          <MenuButton
            aria-label={`Context: ${context}`}
            items={() =>
              vault.contexts.map((name) => ({ title: name, checked: name === context, run: () => choose(name) }))
            }
          >
            {context}
            <ChevronDown size={12} />
          </MenuButton>
        )}
      </div>
      {failure && <Problem message={failure} advice="Nothing was added. Your text is kept." />}
    </form>
  );
}
