import { ChevronRight, PanelLeft } from 'lucide-react';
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
