import { Search } from 'lucide-react';
import { type ComponentProps, useRef } from 'react';
import type { CommandId } from '../../../shared/commands.ts';
import { runCommand, useCommands } from '../commands/bindings.ts';
import { getKeyHints, useCommandInfo } from '../commands/catalog.ts';
import { Button } from './Button.tsx';

interface SearchFieldProps extends Pick<ComponentProps<'input'>, 'aria-label' | 'placeholder' | 'onKeyDown'> {
  /** The command that focuses this field. `filter` always does too. */
  command: CommandId;
  value: string;
  onChange(value: string): void;
}

export function SearchField({ command, onChange, onKeyDown, ...input }: SearchFieldProps) {
  const field = useRef<HTMLInputElement>(null);
  const hints = getKeyHints(useCommandInfo(command));
  const select = () => field.current?.select();
  useCommands({ filter: select, [command]: select });
  return (
    <label className="filter">
      <Search />
      <input
        ref={field}
        className="bare-input"
        type="search"
        {...hints}
        {...input}
        onChange={({ target }) => onChange(target.value)}
        onKeyDown={(event) => {
          if (event.nativeEvent.isComposing) return;
          if (event.key === 'Escape') onChange('');
          else onKeyDown?.(event);
        }}
      />
    </label>
  );
}

export const Filter = (props: Pick<SearchFieldProps, 'value' | 'onChange'>) => (
  <SearchField
    {...props}
    command="filter"
    aria-label="Filter"
    placeholder="Filter"
    onKeyDown={(event) => {
      if (event.key !== 'Enter' && event.key !== 'ArrowDown') return;
      event.preventDefault();
      runCommand('first');
    }}
  />
);

export const ClearFilter = ({ onChange }: { onChange(value: string): void }) => (
  <Button onClick={() => onChange('')}>Clear filter</Button>
);

/** Whether each word of the filter is in one of the texts. */
export function matchesFilter(filter: string, ...texts: (string | null | undefined)[]): boolean {
  if (!filter) return true;
  const all = texts.join(' ').toLowerCase();
  const words = filter.toLowerCase().split(' ');
  return words.every((word) => all.includes(word));
}
