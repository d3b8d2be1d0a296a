import { defaultRangeExtractor, type Range, useVirtualizer, type VirtualItem } from '@tanstack/react-virtual';
import { useCallback, useLayoutEffect, useRef } from 'react';
import { usePreferences } from '../state/preferences.ts';
import { getScrollOffset, getSessionValue, saveScrollOffset, setSessionValue } from '../state/session.ts';
import type { ListLine } from './lines.ts';

const HEADING_PX = 56;
/** So that a row that the keys go to is not hard against the edge, or under the bulk bar. */
const MARGIN_PX = 72;

/** Which lines to draw: those in view, the first and last, and those `pinned` because they hold the focus. */
export function useVirtualLines(link: string, lines: ListLine<unknown>[], pinned: (number | undefined)[]) {
  const scroller = useRef<HTMLDivElement>(null);
  const rowPx = usePreferences(({ compact }) => (compact ? 28 : 36));
  const [cursor = 0, focused = 0] = pinned;
  const virtualizer = useVirtualizer({
    count: lines.length,
    getScrollElement: () => scroller.current,
    getItemKey: useCallback((index: number) => lines[index]?.key ?? index, [lines]),
    estimateSize: (index) => (lines[index]?.kind === 'heading' ? HEADING_PX : rowPx),
    rangeExtractor: useCallback(
      (range: Range) =>
        [...new Set([0, cursor, focused, ...defaultRangeExtractor(range), range.count - 1])]
          .filter((index) => index >= 0 && index < range.count)
          .sort((a, b) => a - b),
      [cursor, focused],
    ),
    overscan: 5,
    scrollPaddingStart: MARGIN_PX,
    scrollPaddingEnd: MARGIN_PX,
    initialRect: { width: window.innerWidth, height: window.innerHeight },
    initialOffset: getScrollOffset(link),
    initialMeasurementsCache: getSessionValue<VirtualItem[]>(`heights ${link}`),
    useFlushSync: false,
  });

  useLayoutEffect(
    () => () => {
      saveScrollOffset(link, virtualizer.scrollOffset ?? 0);
      // Without the measured heights, the scroll could not be restored exactly.
      setSessionValue(`heights ${link}`, virtualizer.takeSnapshot());
    },
    [link, virtualizer],
  );

  // When lines come or go above what is in view, what is in view stays put.
  const virtualItems = virtualizer.getVirtualItems();
  const before = useRef({ lines, drawn: virtualItems });
  useLayoutEffect(() => {
    const top = scroller.current?.scrollTop ?? 0;
    const anchor = before.current.lines !== lines && top > 0 && before.current.drawn.find(({ end }) => end > top);
    before.current = { lines, drawn: virtualItems };
    const moved = anchor && virtualizer.measurementsCache[lines.findIndex(({ key }) => key === anchor.key)];
    if (anchor && moved && moved.start !== anchor.start) scroller.current?.scrollBy(0, moved.start - anchor.start);
  });

  return { scroller, virtualizer, drawn: virtualItems };
}
