import { Folder } from 'lucide-react';
import { links } from '../../shared/links.ts';
import type { Action } from '../../shared/vault/action.ts';
import type { Project } from '../../shared/vault/project.ts';
import { ActionList } from '../actions/ActionList.tsx';
import { dayInWords, useToday } from '../ui/dates.ts';
import { Due } from '../ui/Time.tsx';
import { isOpen } from './folders.ts';
import './projects.css';

const MOST_ACTIONS = 3;

/** A project in the list, with the first of the actions that are under way or can be done now. */
export function ProjectEntry({ project, actions = [] }: { project: Project; actions?: Action[] }) {
  const { title, filename, folder, type, due, completed } = project;
  const today = useToday();
  const current = [
    ...actions.filter(({ run }) => run),
    ...actions.filter(({ run, state }) => !run && state === 'next'),
  ];
  const shown = current.slice(0, MOST_ACTIONS);
  const stalled = folder === 'active' && type === 'standard' && actions.length === 0;

  return (
    <li className="project-entry">
      <div data-row>
        <a className="row" href={links.project(filename)}>
          <Folder className="tone-accent" />
          <span className="project-title clipped">{title}</span>
          {actions.length > shown.length && <span className="meta clipped row-aside">{actions.length} open</span>}
          <span className="row-end">
            {stalled && <span className="status tone-attention">No next action</span>}
            {completed && <span className="meta">{dayInWords(completed, today)}</span>}
            {due && isOpen(folder) && <Due day={due} />}
          </span>
        </a>
      </div>
      <ActionList actions={shown} showContext />
    </li>
  );
}
