import { CalendarCheck, Flag, Layers, Shapes } from 'lucide-react';
import { PROJECT_TYPES } from '../../shared/vault/project.ts';
import { carryOut } from '../commands/bindings.ts';
import { Button } from '../ui/Button.tsx';
import { dayWithin, dueInWords, useToday } from '../ui/dates.ts';
import { MenuButton, type MenuItem } from '../ui/Menu.tsx';
import { quoted } from '../ui/quoted.ts';
import type { ProjectItem } from '../vault/items.ts';
import { isOpen } from '../vault/lookups.ts';
import { vaultNow } from '../vault/mirror.ts';
import { chooseDue, markReviewed, updateProject } from './edits.ts';

const capitalised = (word: string) => word.charAt(0).toUpperCase() + word.slice(1);

/** A project's fields, each of which changes it when pressed. */
export function ProjectChips({ project }: { project: ProjectItem }) {
  const { title, area, type, due, last_reviewed: reviewed, folder } = project;
  const today = useToday();
  const open = isOpen(project);
  const when = due ? dueInWords(due, today) : undefined;
  const ended = project.completed ?? project.descoped;

  const areas = (): MenuItem[] =>
    vaultNow().areas.map(({ name }) => ({
      title: name,
      checked: name === area,
      run: () => updateProject(project, `Moved ${quoted(title)} to ${name}`, { area: name }),
    }));
  const types = (): MenuItem[] =>
    PROJECT_TYPES.map((one) => ({
      title: capitalised(one),
      checked: one === type,
      run: () => updateProject(project, `Made ${quoted(title)} a ${one} project`, { type: one }),
    }));

  return (
    <div className="project-chips">
      {folder !== 'active' && (
        <span className="flag">
          {capitalised(folder)} {!open && ended && dayWithin(ended, today)}
        </span>
      )}
      <MenuButton className="chip" aria-label={`Area: ${area}`} disabled={folder === 'descoped'} items={areas}>
        <Layers size={12} />
        {area}
      </MenuButton>
      <MenuButton className="chip" aria-label={`Type: ${type}`} disabled={folder === 'descoped'} items={types}>
        <Shapes size={12} />
        {capitalised(type)}
      </MenuButton>
      {open && (
        <>
          <Button
            look={when?.late ? 'quiet danger' : 'quiet'}
            className="chip"
            onClick={() => carryOut(() => chooseDue(project))}
          >
            <Flag size={12} />
            {when?.late ? when.words : due ? `Due ${dayWithin(due, today)}` : 'No due date'}
          </Button>
          <MenuButton
            className="chip"
            items={() => [{ title: 'Mark reviewed today', run: () => markReviewed(project) }]}
          >
            <CalendarCheck size={12} />
            {reviewed ? `Reviewed ${dayWithin(reviewed, today)}` : 'Never reviewed'}
          </MenuButton>
        </>
      )}
    </div>
  );
}
