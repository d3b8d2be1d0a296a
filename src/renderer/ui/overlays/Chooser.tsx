import { Command } from 'cmdk';
import { type LucideIcon, Search } from 'lucide-react';
import { type KeyboardEvent, useState } from 'react';
import { groupBy } from '../../../shared/collections.ts';
import type { CommandId } from '../../../shared/commands.ts';
import { CommandKeys } from '../commands/CommandKeys.tsx';

export interface Choice<Value> {
  value: Value;
  title: string;
  detail?: string;
  icon?: LucideIcon;
  /** The command whose key to show. */
  command?: CommandId;
  group?: string;
}

interface ChooserProps<Value> {
  label: string;
  /** What it is asked about, shown above the field. */
  subject?: string;
  typed: string;
  onType(typed: string): void;
  choices: Choice<Value>[];
  /** Shown when there is no choice. */
  emptyText?: string;
  onChoose(value: Value): void;
}

/** A field above a list of choices. The caller filters them. */
export function Chooser<Value>({ label, subject, typed, onType, choices, emptyText, onChoose }: ChooserProps<Value>) {
  const [cursor, setCursor] = useState({ typed, to: 0 });
  const active = cursor.typed === typed ? Math.min(cursor.to, choices.length - 1) : 0;
  const groups = groupBy(choices.entries(), ([, { group }]) => group);

  // cmdk's own Enter reads the DOM, which can be a keystroke behind a quick typist.
  function onKeyDown(event: KeyboardEvent): void {
    if (event.key !== 'Enter' || event.nativeEvent.isComposing) return;
    event.preventDefault();
    const choice = choices[active];
    if (choice) onChoose(choice.value);
  }

  return (
    <Command
      label={label}
      shouldFilter={false}
      vimBindings={false}
      loop
      value={String(active)}
      onValueChange={(to) => setCursor({ typed, to: Number(to) })}
      onKeyDown={onKeyDown}
    >
      {subject && <p className="chooser-subject meta clipped">{subject}</p>}
      <div className="chooser-field">
        <Search className="tone-muted" />
        <Command.Input className="bare-input" data-autofocus placeholder={label} value={typed} onValueChange={onType} />
      </div>
      <Command.List label="Choices" hidden={choices.length === 0}>
        {[...groups].map(([group, members]) => (
          <Command.Group key={group ?? ''} heading={group}>
            {members.map(([index, { value, title, detail, icon: Icon, command }]) => (
              <Command.Item key={index} value={String(index)} onSelect={() => onChoose(value)}>
                {Icon && <Icon className="tone-muted" />}
                <span className="clipped">{title}</span>
                {detail && <span className="meta clipped row-aside">{detail}</span>}
                {command && <CommandKeys command={command} />}
              </Command.Item>
            ))}
          </Command.Group>
        ))}
      </Command.List>
      {choices.length === 0 && (
        <p className="chooser-nothing" role="status">
          {emptyText ?? 'Nothing matches.'}
        </p>
      )}
    </Command>
  );
}
