import { ChevronRight } from 'lucide-react';
import { createContext, type ReactNode, use, useLayoutEffect, useRef } from 'react';
import { useCommands } from '../commands/bindings.ts';
import { goBack } from '../state/location.ts';
import { getScrollOffset, saveScrollOffset } from '../state/session.ts';

/** While what a screen shows is out of reach, its controls are disabled. */
export const ReadOnly = createContext(false);

/** What the frame puts before the title of every screen. */
export const ScreenHeaderStart = createContext<ReactNode>(null);

interface ScreenProps {
  title: string;
  /** The list that this is an item of. Esc goes back. */
  parent?: { title: string; link: string };
  tools?: ReactNode;
  /** Panes, side by side. */
  children: ReactNode;
}

export function Screen({ title, parent, tools, children }: ScreenProps) {
  const readOnly = use(ReadOnly);
  const headerStart = use(ScreenHeaderStart);
  useCommands({ back: parent && (() => goBack(parent.link)) });
  return (
    <>
      <header className="screen-header">
        {headerStart}
        {parent && (
          <a className="screen-parent" href={parent.link}>
            {parent.title}
            <ChevronRight />
          </a>
        )}
        <h1 className="clipped">{title}</h1>
        <fieldset role="none" className="screen-tools" disabled={readOnly}>
          {tools}
        </fieldset>
      </header>
      <div className="screen-body">
        <fieldset role="none" disabled={readOnly}>
          {children}
        </fieldset>
      </div>
    </>
  );
}

/** A scrolling column. Its scroll position is restored when its `link` is visited again. */
export function Column({ link, children }: { link: string; children: ReactNode }) {
  const scroller = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    if (scroller.current) scroller.current.scrollTop = getScrollOffset(link);
  }, [link]);
  return (
    <section
      ref={scroller}
      className="scroller"
      aria-label="Content"
      data-pane
      // biome-ignore lint/a11y/noNoninteractiveTabindex: a column of plain text must scroll by keyboard too
      tabIndex={0}
      onScroll={({ currentTarget }) => saveScrollOffset(link, currentTarget.scrollTop)}
    >
      <div className="column">{children}</div>
    </section>
  );
}
