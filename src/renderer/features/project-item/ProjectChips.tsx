import { CalendarCheck, Flag, Layers, Shapes } from 'lucide-react';
import { capitalize } from '../../../shared/format-text.ts';
import { PROJECT_TYPES } from '../../../shared/vault/project.ts';
import { isOpenProject } from '../../../shared/vault/rules.ts';
import type { ProjectItem } from '../../data/vault/items.ts';
import { getVault } from '../../data/vault/use-vault.ts';
import { runHandler } from '../../ui/commands/bindings.ts';
import { Button } from '../../ui/controls/Button.tsx';
import { MenuButton } from '../../ui/overlays/Menu.tsx';
import type { MenuItem } from '../../ui/state/overlays.ts';
import { quote } from '../../ui/text/quote.ts';
import { formatDayInSentence, formatDue, useToday } from '../../ui/time/dates.ts';
import { chooseProjectDue, markReviewed, updateProject } from './edits.ts';

/** A project's fields, each of which changes it when pressed. */
export function ProjectChips({ project }: { project: ProjectItem }) {
  const { title, area, type, due, last_reviewed: reviewed, folder } = project;
  const today = useToday();
  const open = isOpenProject(project);
  const dueLabel = due ? formatDue(due, today) : undefined;
  const ended = project.completed ?? project.descoped;

  const areas = (): MenuItem[] =>
    getVault().areas.map(({ name }) => ({
      title: name,
      checked: name === area,
      run: () => updateProject(project, `Moved ${quote(title)} to ${name}`, { area: name }),
    }));
  const types = (): MenuItem[] =>
    PROJECT_TYPES.map((option) => ({
      title: capitalize(option),
      checked: option === type,
      run: () => updateProject(project, `Made ${quote(title)} a ${option} project`, { type: option }),
    }));

  return (
    <div className="project-item-chips">
      {folder !== 'active' && (
        <span className="flag">
          {capitalize(folder)} {!open && ended && formatDayInSentence(ended, today)}
        </span>
      )}
      <MenuButton className="chip" aria-label={`Area: ${area}`} disabled={folder === 'descoped'} items={areas}>
        <Layers size={12} />
        {area}
      </MenuButton>
      <MenuButton className="chip" aria-label={`Type: ${type}`} disabled={folder === 'descoped'} items={types}>
        <Shapes size={12} />
        {capitalize(type)}
      </MenuButton>
      {open && (
        <>
          <Button
            variant={dueLabel?.late ? 'quiet danger' : 'quiet'}
            className="chip"
            onClick={() => runHandler(() => chooseProjectDue(project))}
          >
            <Flag size={12} />
            {dueLabel?.late ? dueLabel.words : due ? `Due ${formatDayInSentence(due, today)}` : 'No due date'}
          </Button>
          <MenuButton
            className="chip"
            items={() => [{ title: 'Mark reviewed today', run: () => markReviewed(project) }]}
          >
            <CalendarCheck size={12} />
            {reviewed ? `Reviewed ${formatDayInSentence(reviewed, today)}` : 'Never reviewed'}
          </MenuButton>
        </>
      )}
    </div>
  );
}
