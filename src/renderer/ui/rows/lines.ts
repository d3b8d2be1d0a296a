import type { ReactNode } from 'react';

export interface Section<Item> {
  key: string;
  /** Without one, the section has no heading. */
  title?: ReactNode;
  /** By default the number of its items. */
  count?: number;
  /** At the right of the heading. */
  tools?: ReactNode;
  items: readonly Item[];
  /** After its last row, such as an Add line. */
  footer?(): ReactNode;
}

export interface RowLine<Item> {
  kind: 'row';
  key: string;
  item: Item;
  /** Among all the lines. */
  index: number;
}

export type ListLine<Item> =
  | RowLine<Item>
  | { kind: 'heading' | 'footer'; key: string; section: Section<Item> }
  | { kind: 'above' | 'below'; key: string };

/** Flattens the sections into lines, so that they can be virtualised. A row that changes section gets a new key. */
export function flattenSections<Item>(
  sections: readonly Section<Item>[],
  keyOf: (item: Item) => string,
  isLeaving?: (item: Item) => boolean,
) {
  const lines: ListLine<Item>[] = [{ kind: 'above', key: 'above' }];
  const rows: RowLine<Item>[] = [];
  for (const section of sections) {
    if (section.title) lines.push({ kind: 'heading', key: `heading ${section.key}`, section });
    for (const item of section.items) {
      const row = { kind: 'row', key: `${keyOf(item)} ${section.key}`, item, index: lines.length } as const;
      lines.push(row);
      if (!isLeaving?.(item)) rows.push(row);
    }
    if (section.footer) lines.push({ kind: 'footer', key: `footer ${section.key}`, section });
  }
  lines.push({ kind: 'below', key: 'below' });
  return { lines, rows };
}
