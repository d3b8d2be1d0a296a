import { useVirtualizer } from '@tanstack/react-virtual';
import { useCallback, useEffect, useLayoutEffect, useRef, useState } from 'react';
import type { LogEntry, LogMatch } from './entries.ts';
import { LogEntryView } from './LogEntryView.tsx';

const LINE_PX = 20;
const AT_END_PX = 24;

const keyOf = ({ step, line }: Pick<LogEntry, 'step' | 'line'>) => `${line} ${step}`;

const estimateHeight = (entry?: LogEntry) =>
  entry?.kind === 'lines' ? entry.lines.length * LINE_PX : entry?.kind === 'prose' ? 40 + entry.text.length / 3 : 28;

/** Marks the text wherever it is drawn, without touching the elements. */
function highlight(root: HTMLElement, text: string): void {
  const ranges: Range[] = [];
  const pattern = new RegExp(text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'), 'gi');
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  for (let node = walker.nextNode(); node; node = walker.nextNode()) {
    for (const { index, 0: found } of node.textContent?.matchAll(pattern) ?? []) {
      const range = new Range();
      range.setStart(node, index);
      range.setEnd(node, index + found.length);
      ranges.push(range);
    }
  }
  CSS.highlights.set('found', new Highlight(...ranges));
}

interface LogRowsProps {
  runId: string;
  entries: LogEntry[];
  /** The line to bring into view. */
  target?: LogMatch;
  query: string;
  following: boolean;
  onFollow(following: boolean): void;
}

/** Only the entries in view are drawn. */
export function LogRows({ runId, entries, target, query, following, onFollow }: LogRowsProps) {
  const scroller = useRef<HTMLElement>(null);
  const lastTop = useRef(0);
  const [opened, setOpened] = useState<Record<string, boolean>>({});
  const virtualizer = useVirtualizer({
    count: entries.length,
    getScrollElement: () => scroller.current,
    estimateSize: (index) => estimateHeight(entries[index]),
    getItemKey: useCallback((index: number) => keyOf(entries[index] ?? { step: '', line: index }), [entries]),
    overscan: 2,
    paddingStart: 8,
    paddingEnd: 24,
    useFlushSync: false,
  });
  const toggle = useCallback(
    (entry: LogEntry) => {
      onFollow(false);
      setOpened((all) => ({ ...all, [keyOf(entry)]: !all[keyOf(entry)] }));
    },
    [onFollow],
  );

  // A target is reached in two moves: to its entry, and once that is drawn, to its line.
  const targetKey = target && keyOf(target);
  const reached = useRef<string>(undefined);
  useLayoutEffect(() => {
    const element = scroller.current;
    if (!element) return;
    if (!target) reached.current = undefined;
    if (target && reached.current !== targetKey) {
      const marked = element.querySelector('[data-marked]');
      if (marked) reached.current = targetKey;
      if (marked) marked.scrollIntoView({ block: marked.clientHeight > element.clientHeight ? 'start' : 'center' });
      else element.scrollTop = virtualizer.getOffsetForIndex(target.index, 'start')?.[0] ?? 0;
    } else if (following) element.scrollTop = element.scrollHeight;
    lastTop.current = element.scrollTop;
  });
  useEffect(() => {
    if (targetKey) setOpened((all) => ({ ...all, [targetKey]: true }));
  }, [targetKey]);
  useEffect(() => {
    if (!query || !scroller.current) return;
    highlight(scroller.current, query);
    return () => void CSS.highlights.delete('found');
  });

  const virtualItems = virtualizer.getVirtualItems();
  return (
    <section
      ref={scroller}
      className="scroller log"
      aria-label="Log"
      data-pane
      // biome-ignore lint/a11y/noNoninteractiveTabindex: it must scroll by keyboard too
      tabIndex={0}
      onScroll={({ currentTarget: { scrollTop, scrollHeight, clientHeight } }) => {
        const atEnd = scrollHeight - scrollTop - clientHeight < AT_END_PX;
        // New output also moves the end away, so only scrolling up stops the following.
        if (atEnd ? scrollTop > lastTop.current : scrollTop < lastTop.current) onFollow(atEnd);
        lastTop.current = scrollTop;
      }}
    >
      <div style={{ height: virtualizer.getTotalSize(), paddingTop: virtualItems[0]?.start }}>
        {virtualItems.map(({ key, index }) => {
          const entry = entries[index];
          return (
            entry && (
              <div key={key} ref={virtualizer.measureElement} data-index={index}>
                <LogEntryView
                  runId={runId}
                  entry={entry}
                  marked={target?.index === index ? target.line : undefined}
                  open={opened[keyOf(entry)] ?? false}
                  onToggle={toggle}
                />
              </div>
            )
          );
        })}
      </div>
    </section>
  );
}
