import { ChevronDown, Plus } from 'lucide-react';
import { useEffect, useRef, useState } from 'react';
import { messageOf } from '../../../shared/errors.ts';
import { createLineContext } from '../../../shared/vault/steps.ts';
import type { TokenValues } from '../../../shared/vault/typed-line.ts';
import { splitTypedLine } from '../../../shared/vault/typed-line.ts';
import { formatListName, getProjectActions } from '../../data/vault/lookups.ts';
import { useVault } from '../../data/vault/use-vault.ts';
import { isModPressed } from '../../ui/commands/modifier.ts';
import { Problem } from '../../ui/feedback/Notice.tsx';
import { MenuButton } from '../../ui/overlays/Menu.tsx';
import { usePreferences } from '../../ui/state/preferences.ts';
import { getSessionValue, useSessionState } from '../../ui/state/session.ts';
import { quote } from '../../ui/text/quote.ts';
import { getToday } from '../../ui/time/dates.ts';
import { editVault } from '../vault/edit.ts';
import { sortContextsByUse } from '../vault/prompts.ts';

/** The tokens are the defaults for each new action. With no `context`, the line offers a choice. */
interface AddLineProps extends TokenValues {
  /** Names the group, for a screen reader. */
  to: string;
  placeholder?: string;
  focused?: boolean;
}

export function AddLine({ to, placeholder = 'Add an action', focused, ...group }: AddLineProps) {
  const vault = useVault();
  const draftKey = `add ${JSON.stringify(group)}`;
  const [typed, setTyped] = useSessionState(draftKey, '');
  const [chosen, setChosen] = useState<string>();
  const [failure, setFailure] = useState<string>();
  const [hasJustAdded, setJustAdded] = useState(false);
  const field = useRef<HTMLInputElement>(null);
  const siblings = group.project ? getProjectActions(vault, group.project) : [];
  const siblingContext = siblings.find(({ state }) => state === 'next')?.context;
  const context =
    group.context ?? chosen ?? vault.contexts.find((name) => name === siblingContext) ?? sortContextsByUse(vault)[0];
  useEffect(() => {
    if (focused) field.current?.focus();
  }, [focused]);
  if (!context) return null;

  function add(defaultContext: string): void {
    const step = {
      do: 'add',
      ...group,
      context: defaultContext,
      ...splitTypedLine(typed, createLineContext(vault, getToday())),
    } as const;
    if (!step.text) return;
    setTyped('');
    setJustAdded(true);
    setFailure(undefined);
    if (vault.contexts.includes(step.context)) usePreferences.setState({ lastContext: step.context });
    editVault(`Added ${quote(step.text)} to ${formatListName(step.context)}`, [step]).catch((error) => {
      // The person may have started typing another action meanwhile.
      setTyped(`${typed} ${getSessionValue<string>(draftKey) ?? ''}`.trim());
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
      <div className="row action-item-add">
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
          // In the review Mod+Enter also moves to the next step, which would lose the text.
          onKeyDown={(event) => event.key === 'Enter' && isModPressed(event) && add(context)}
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
