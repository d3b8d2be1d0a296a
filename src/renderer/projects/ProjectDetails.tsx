import { links } from '../../shared/links.ts';
import { FileButton, LinkButton } from '../ui/CopyButton.tsx';
import { Group, List } from '../ui/List.tsx';
import type { ProjectItem } from '../vault/items.ts';
import { actionsOf } from '../vault/lookups.ts';
import { useVault } from '../vault/mirror.ts';
import { listTitle } from '../vault/tokens.ts';
import { ProjectChips } from './ProjectChips.tsx';

export function ProjectDetails({ project }: { project: ProjectItem }) {
  const actions = actionsOf(useVault(), project.filename);
  return (
    <>
      <h2>{project.title}</h2>
      <ProjectChips project={project} />
      {actions.length > 0 && (
        <Group title="Open actions" count={actions.length}>
          <List items={actions}>
            {({ key, id, text, context }) => (
              <li key={key}>
                <a className="row" href={links.action(id)}>
                  <span className="clipped">{text}</span>
                  <span className="row-end meta">{context ? listTitle(context) : 'Inbox'}</span>
                </a>
              </li>
            )}
          </List>
        </Group>
      )}
      <div className="buttons">
        <FileButton path={project.path} />
        <LinkButton link={links.project(project.filename)} />
      </div>
    </>
  );
}
