import { useRef } from 'react';
import { useCommands } from '../commands/bindings.ts';
import { List } from './List.tsx';

interface PickerItem {
  link: string;
  title: string;
  detail: string;
}

/** The narrow list beside a document. */
export function Picker({ label, items, current }: { label: string; items: PickerItem[]; current: string }) {
  const nav = useRef<HTMLElement>(null);
  function moveSelection(by: 1 | -1): void {
    const target = nav.current?.querySelectorAll('a')[items.findIndex(({ link }) => link === current) + by];
    target?.focus();
    target?.click();
  }
  useCommands({ next: () => moveSelection(1), previous: () => moveSelection(-1) });

  return (
    <nav ref={nav} className="picker" aria-label={label} data-pane>
      <List items={items} initialCount={100}>
        {({ link, title, detail }) => (
          <li key={link}>
            <a href={link} aria-current={link === current}>
              <span className="picker-title">{title}</span>
              <span className="meta clipped">{detail}</span>
            </a>
          </li>
        )}
      </List>
    </nav>
  );
}
