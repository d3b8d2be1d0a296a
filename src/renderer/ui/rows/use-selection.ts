import { useLayoutEffect, useMemo } from 'react';
import { setSessionValue, useSessionState } from '../state/session.ts';
import type { RowLine } from './lines.ts';

interface Cursor {
  key?: string;
  /** Where it was, so that when its row goes, the next takes its place. */
  position: number;
  /** The key of an item to go to, once the list has it. */
  wanted?: string;
}

interface Options<Item> {
  startsAtTop?: boolean;
  canMark?(item: Item): boolean;
}

const NONE: ReadonlySet<string> = new Set();

/** Makes the list at `link` go to the item with this key. */
export const selectRow = (link: string, wanted: string): void =>
  setSessionValue(`cursor ${link}`, { wanted, position: -1 } satisfies Cursor);

/** The row that the keys act on, and the rows that are marked for a bulk edit. */
export function useSelection<Item>(
  link: string,
  rows: RowLine<Item>[],
  { startsAtTop, canMark = () => true }: Options<Item>,
) {
  const [cursor, setCursor] = useSessionState<Cursor>(`cursor ${link}`, { position: startsAtTop ? 0 : -1 });
  const [marks, setMarks] = useSessionState(`marks ${link}`, NONE);

  const { key, wanted } = cursor;
  const found = useMemo(() => {
    if (wanted) return rows.findIndex((row) => row.key.startsWith(`${wanted} `));
    return key ? rows.findIndex((row) => row.key === key) : -1;
  }, [rows, key, wanted]);
  const position = found >= 0 ? found : Math.min(cursor.position, rows.length - 1);
  const current = rows[position];
  const marked = useMemo(() => (marks.size > 0 ? rows.filter((row) => marks.has(row.key)) : []), [rows, marks]);

  useLayoutEffect(() => {
    if (current && (current.key !== key || position !== cursor.position)) setCursor({ key: current.key, position });
  });

  // A mark goes with its row, and does not come back with an undo.
  useLayoutEffect(() => {
    if (marked.length < marks.size) setMarks(new Set(marked.map((row) => row.key)));
  });

  function moveTo(requested: number): void {
    const target = Math.max(0, Math.min(requested, rows.length - 1));
    setCursor({ key: rows[target]?.key, position: target });
  }

  return {
    current,
    position,
    /** Whether `selectRow` has just moved the cursor here. */
    arrived: Boolean(wanted && current),
    marked,
    isMarked: (row: RowLine<Item>) => marks.has(row.key),
    moveTo,
    toggle(row: RowLine<Item>): void {
      if (!canMark(row.item)) return;
      const others = marked.map((row) => row.key).filter((markedKey) => markedKey !== row.key);
      setMarks(new Set(marks.has(row.key) ? others : [...others, row.key]));
    },
    markRange(from: number, to: number): void {
      const range = rows.slice(Math.max(0, Math.min(from, to)), Math.max(from, to) + 1);
      setMarks(new Set([...marked, ...range.filter(({ item }) => canMark(item))].map((row) => row.key)));
    },
    clear: () => setMarks(NONE),
  };
}
