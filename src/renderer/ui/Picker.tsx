import { useRef } from 'react';
import { useCommands } from '../commands/bindings.ts';
import { List } from './List.tsx';
import './picker.css';

interface Entry {
  link: string;
  title: string;
  detail: string;
}

/** The narrow list beside a document. */
export function Picker({ label, picks, current }: { label: string; picks: Entry[]; current: string }) {
  const nav = useRef<HTMLElement>(null);
  function step(by: 1 | -1): void {
    const target = nav.current?.querySelectorAll('a')[picks.findIndex(({ link }) => link === current) + by];
    target?.focus();
    target?.click();
  }
  useCommands({ next: () => step(1), previous: () => step(-1) });

  return (
    <nav ref={nav} className="picker" aria-label={label} data-pane>
      <List items={picks} first={100}>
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
