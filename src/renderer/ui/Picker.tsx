import { List } from './List.tsx';
import './picker.css';

export interface Pick {
  link: string;
  title: string;
  detail: string;
}

/** The narrow list beside a document. */
export const Picker = ({ label, picks, current }: { label: string; picks: Pick[]; current: string }) => (
  <nav className="picker" aria-label={label}>
    <List items={picks} first={100}>
      {({ link, title, detail }) => (
        <li key={link} data-row>
          <a href={link} aria-current={link === current}>
            <span className="picker-title">{title}</span>
            <span className="meta clipped">{detail}</span>
          </a>
        </li>
      )}
    </List>
  </nav>
);
