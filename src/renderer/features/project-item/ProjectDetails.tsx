import { links } from '../../../shared/links.ts';
import type { ProjectItem } from '../../data/vault/items.ts';
import { formatListName, getProjectActions } from '../../data/vault/lookups.ts';
import { useVault } from '../../data/vault/use-vault.ts';
import { Group, List } from '../../ui/layout/List.tsx';
import { FileButton, LinkButton } from '../files/FileButtons.tsx';
import { ProjectChips } from './ProjectChips.tsx';

export function ProjectDetails({ project }: { project: ProjectItem }) {
  const actions = getProjectActions(useVault(), project.filename);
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
                  <span className="row-end meta">{context ? formatListName(context) : 'Inbox'}</span>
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
