import { ChevronRight, PanelLeft, Search } from 'lucide-react';
import { type ReactNode, useLayoutEffect, useRef } from 'react';
import { create } from 'zustand';
import { useConnection } from '../api/connection.ts';
import { ApprovalBadge } from './ApprovalBadge.tsx';
import { Button } from './Button.tsx';
import './screen.css';

/** In a narrow window the sidebar is a drawer. */
export const useDrawer = create(() => ({ open: false }));

interface ScreenProps {
  title: string;
  /** The list that this is an item of. */
  parent?: { title: string; link: string };
  tools?: ReactNode;
  children: ReactNode;
}

export function Screen({ title, parent, tools, children }: ScreenProps) {
  const drawerOpen = useDrawer((drawer) => drawer.open);
  const cutOff = useConnection(({ state }) => state === 'lost' || state === 'refused');
  return (
    <>
      <header className="screen-header">
        <button
          type="button"
          className="button quiet drawer-button"
          aria-label="Sidebar"
          aria-expanded={drawerOpen}
          onClick={() => useDrawer.setState({ open: true })}
        >
          <PanelLeft />
          <ApprovalBadge />
        </button>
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

const scrollOf = new Map<string, number>();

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
      // biome-ignore lint/a11y/noNoninteractiveTabindex: a column of plain text must scroll by keyboard too
      tabIndex={0}
      onScroll={({ currentTarget }) => scrollOf.set(link, currentTarget.scrollTop)}
    >
      <div className="column">{children}</div>
    </section>
  );
}

export const Filter = ({ value, onChange }: { value: string; onChange(value: string): void }) => (
  <label className="filter">
    <Search />
    <input
      type="search"
      aria-label="Filter"
      aria-keyshortcuts="/"
      placeholder="Filter"
      value={value}
      onChange={({ target }) => onChange(target.value)}
    />
  </label>
);

export const ClearFilter = ({ onChange }: { onChange(value: string): void }) => (
  <Button onClick={() => onChange('')}>Clear filter</Button>
);

export const matches = (filter: string, ...texts: (string | null | undefined)[]): boolean =>
  texts.some((text) => text?.toLowerCase().includes(filter.trim().toLowerCase()));
