import { type ReactNode, useState } from 'react';
import { Button } from '../controls/Button.tsx';

interface GroupProps {
  title: string;
  count?: number;
  /** At the right of the heading. */
  tools?: ReactNode;
  children: ReactNode;
}

export const Group = ({ title, count, tools, children }: GroupProps) => (
  <section className="group" aria-label={title}>
    <header>
      <h2>{title}</h2>
      {Boolean(count) && <span className="meta">{count?.toLocaleString('en')}</span>}
      {tools && <span className="row-end">{tools}</span>}
    </header>
    {children}
  </section>
);

interface ListProps<Item> {
  items: readonly Item[];
  /** How many to draw at first. A list may have many thousands. */
  initialCount?: number;
  children(item: Item): ReactNode;
}

const PAGE_SIZE = 100;

export function List<Item>({ items, initialCount = 30, children }: ListProps<Item>) {
  const [shown, setShown] = useState(initialCount);
  return (
    <>
      <ul>{items.slice(0, shown).map(children)}</ul>
      {items.length > shown && (
        <Button variant="quiet" className="show-more" onClick={() => setShown(shown + PAGE_SIZE)}>
          Show more <span className="meta">{(items.length - shown).toLocaleString('en')} left</span>
        </Button>
      )}
    </>
  );
}
