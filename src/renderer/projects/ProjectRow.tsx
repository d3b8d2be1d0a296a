import { Folder, FolderCheck, FolderX } from 'lucide-react';
import { dayInWords, useToday } from '../ui/dates.ts';
import { MenuButton } from '../ui/Menu.tsx';
import type { RowState } from '../ui/rows/Row.tsx';
import { Due } from '../ui/Time.tsx';
import type { ProjectItem } from '../vault/items.ts';
import { actionsOf, isOpen, isStalled, needsReviewOn, stateOn } from '../vault/lookups.ts';
import { useVault } from '../vault/mirror.ts';
import './projects.css';

const ICONS = { active: Folder, incubator: Folder, completed: FolderCheck, descoped: FolderX };

export function ProjectRow({ project, current, active, menu }: RowState & { project: ProjectItem }) {
  const { title, filename, folder, due } = project;
  const vault = useVault();
  const today = useToday();
  const Icon = ICONS[folder];
  const actions = actionsOf(vault, filename);
  const next = actions.find((action) => stateOn(today, action) === 'next')?.text;
  const awaited = actions.find(({ state }) => state === 'waiting');
  const flag = isStalled(vault, project) ? 'No next action' : needsReviewOn(today, vault)(project) && 'Review due';
  const ended = project.completed ?? project.descoped;

  return (
    <div className="row">
      <Icon className={folder === 'active' ? 'tone-accent' : 'tone-muted'} />
      <span className="project-title clipped">{title}</span>
      <span className="meta clipped row-aside">{next ?? (awaited && `Waiting: ${awaited.text}`)}</span>
      <span className="row-end">
        {active && (
          <span className="row-tools">
            <MenuButton items={menu} tabIndex={current ? undefined : -1} />
          </span>
        )}
        {flag && <span className="flag">{flag}</span>}
        {isOpen(project) ? due && <Due day={due} /> : ended && <span className="meta">{dayInWords(ended, today)}</span>}
      </span>
    </div>
  );
}
