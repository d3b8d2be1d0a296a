import { ChevronRight, PanelLeft, Search } from 'lucide-react';
import { createContext, type ReactNode, useContext, useLayoutEffect, useRef } from 'react';
import { runCommand, useCommands } from '../commands/bindings.ts';
import { keyHints } from '../commands/Keys.tsx';
import { ApprovalBadge } from './ApprovalBadge.tsx';
import { Button } from './Button.tsx';
import { goBack } from './location.ts';
import { scrollOf } from './remembered.ts';
import './screen.css';

/** While what a screen shows is out of reach, its controls are disabled. */
export const ReadOnly = createContext(false);

interface ScreenProps {
  title: string;
  /** The list that this is an item of. Esc goes back. */
  parent?: { title: string; link: string };
  tools?: ReactNode;
  /** Panes, side by side. */
  children: ReactNode;
}

export function Screen({ title, parent, tools, children }: ScreenProps) {
  const cutOff = useContext(ReadOnly);
  useCommands({ back: parent && (() => goBack(parent.link)) });
  return (
    <>
      <header className="screen-header">
        <Button
          look="quiet"
          className="drawer-button"
          aria-label="Sidebar"
          {...keyHints('sidebar')}
          onClick={() => runCommand('sidebar')}
        >
          <PanelLeft />
          <ApprovalBadge />
        </Button>
        {parent && (
          <a className="screen-parent" href={parent.link}>
            {parent.title}
            <ChevronRight />
          </a>
        )}
        <h1 className="clipped">{title}</h1>
        <fieldset role="none" className="screen-tools" disabled={cutOff}>
          {tools}
        </fieldset>
      </header>
      <div className="screen-body">
        <fieldset role="none" disabled={cutOff}>
          {children}
        </fieldset>
      </div>
    </>
  );
}

/** A scrolling column, which is where it was left when its `link` is visited again. */
export function Column({ link, children }: { link: string; children: ReactNode }) {
  const scroller = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    if (scroller.current) scroller.current.scrollTop = scrollOf.get(link) ?? 0;
  }, [link]);
  return (
    <section
      ref={scroller}
      className="scroller"
      aria-label="Content"
      data-pane
      // biome-ignore lint/a11y/noNoninteractiveTabindex: a column of plain text must scroll by keyboard too
      tabIndex={0}
      onScroll={({ currentTarget }) => scrollOf.set(link, currentTarget.scrollTop)}
    >
      <div className="column">{children}</div>
    </section>
  );
}

export function Filter({ value, onChange }: { value: string; onChange(value: string): void }) {
  const field = useRef<HTMLInputElement>(null);
  useCommands({ filter: () => field.current?.select() });
  return (
    <label className="filter">
      <Search />
      <input
        ref={field}
        type="search"
        aria-label="Filter"
        {...keyHints('filter')}
        placeholder="Filter"
        value={value}
        onChange={({ target }) => onChange(target.value)}
        onKeyDown={(event) => {
          if (event.key === 'Escape') onChange('');
          if (event.nativeEvent.isComposing || (event.key !== 'Enter' && event.key !== 'ArrowDown')) return;
          event.preventDefault();
          runCommand('first');
        }}
      />
    </label>
  );
}

export const ClearFilter = ({ onChange }: { onChange(value: string): void }) => (
  <Button onClick={() => onChange('')}>Clear filter</Button>
);

/** Whether each word of the filter is in one of the texts. */
export function matches(filter: string, ...texts: (string | null | undefined)[]): boolean {
  if (!filter) return true;
  const all = texts.join(' ').toLowerCase();
  const words = filter.toLowerCase().split(' ');
  return words.every((word) => all.includes(word));
}
