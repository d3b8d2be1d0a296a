import { type ReactNode, useState } from 'react';
import { Button } from './Button.tsx';
import './list.css';

export const Group = ({ title, count, children }: { title: string; count?: number; children: ReactNode }) => (
  <section className="group" aria-label={title}>
    <header>
      <h2>{title}</h2>
      {Boolean(count) && <span className="meta">{count?.toLocaleString('en')}</span>}
    </header>
    {children}
  </section>
);

interface ListProps<Item> {
  items: readonly Item[];
  /** How many to draw at first. A vault may hold many thousands. */
  first?: number;
  children(item: Item): ReactNode;
}

const MORE = 100;

export function List<Item>({ items, first = 30, children }: ListProps<Item>) {
  const [shown, setShown] = useState(first);
  return (
    <>
      <ul>{items.slice(0, shown).map(children)}</ul>
      {items.length > shown && (
        <Button look="quiet" className="show-more" onClick={() => setShown(shown + MORE)}>
          Show more <span className="meta">{(items.length - shown).toLocaleString('en')} left</span>
        </Button>
      )}
    </>
  );
}

/** Items by the name of their group, in order of first appearance. */
export function grouped<Item>(items: readonly Item[], nameOf: (item: Item) => string): [string, Item[]][] {
  const groups = new Map<string, Item[]>();
  for (const item of items) {
    const group = groups.get(nameOf(item)) ?? [];
    group.push(item);
    groups.set(nameOf(item), group);
  }
  return [...groups];
}
