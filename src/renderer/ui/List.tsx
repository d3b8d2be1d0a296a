import { type ReactNode, useState } from 'react';
import { Button } from './Button.tsx';
import './list.css';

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
