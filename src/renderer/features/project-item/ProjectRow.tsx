import { Folder, FolderCheck, FolderX } from 'lucide-react';
import type { ProjectItem } from '../../data/vault/items.ts';
import { getProjectActions } from '../../data/vault/lookups.ts';
import { useVault } from '../../data/vault/use-vault.ts';
import { MenuButton } from '../../ui/overlays/Menu.tsx';
import type { RowState } from '../../ui/rows/Row.tsx';
import { formatDay, useToday } from '../../ui/time/dates.ts';
import { Due } from '../../ui/time/Time.tsx';
import './project-item.css';
import { isAvailable, isOpenProject } from '../../../shared/vault/rules.ts';
import { isProjectStalled, needsReview } from '../../data/vault/lookups.ts';

const ICONS = { active: Folder, incubator: Folder, completed: FolderCheck, descoped: FolderX };

export function ProjectRow({ project, current, active, menu }: RowState & { project: ProjectItem }) {
  const { title, filename, folder, due } = project;
  const vault = useVault();
  const today = useToday();
  const Icon = ICONS[folder];
  const actions = getProjectActions(vault, filename);
  const next = actions.find((action) => isAvailable(action, today))?.text;
  const waitingAction = actions.find(({ state }) => state === 'waiting');
  const flag = isProjectStalled(vault, project) ? 'No next action' : needsReview(vault, project, today) && 'Review due';
  const ended = project.completed ?? project.descoped;

  return (
    <div className="row">
      <Icon className={folder === 'active' ? 'tone-accent' : 'tone-muted'} />
      <span className="project-item-title clipped">{title}</span>
      <span className="meta clipped row-aside">{next ?? (waitingAction && `Waiting: ${waitingAction.text}`)}</span>
      <span className="row-end">
        {active && (
          <span className="row-tools">
            <MenuButton items={menu} tabIndex={current ? undefined : -1} />
          </span>
        )}
        {flag && <span className="flag">{flag}</span>}
        {isOpenProject(project)
          ? due && <Due day={due} />
          : ended && <span className="meta">{formatDay(ended, today)}</span>}
      </span>
    </div>
  );
}
