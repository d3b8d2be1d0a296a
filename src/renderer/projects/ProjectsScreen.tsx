import { Folder, Plus } from 'lucide-react';
import { useMemo, useState } from 'react';
import { links } from '../../shared/links.ts';
import type { ActionsByProject } from '../../shared/operations/vault/action-queries.ts';
import type { Action } from '../../shared/vault/action.ts';
import type { Project, ProjectFolder } from '../../shared/vault/project.ts';
import { useQuery } from '../api/queries.ts';
import { Button } from '../ui/Button.tsx';
import { Group, List } from '../ui/List.tsx';
import type { RouteProps } from '../ui/location.ts';
import { Empty, Unanswered } from '../ui/Notice.tsx';
import { ClearFilter, Column, Filter, matches, Screen } from '../ui/Screen.tsx';
import { Tabs } from '../ui/Tabs.tsx';
import { FileProblems } from './FileProblems.tsx';
import { NewProject } from './NewProject.tsx';
import { ProjectEntry } from './ProjectEntry.tsx';

const ACTIVE = { folder: 'active' as ProjectFolder, label: 'Active', link: links.projects() };
const TABS: (typeof ACTIVE)[] = [
  ACTIVE,
  { folder: 'incubator', label: 'Incubator', link: links.projects('incubator') },
  { folder: 'completed', label: 'Completed', link: links.projects('completed') },
  { folder: 'descoped', label: 'Descoped', link: links.projects('descoped') },
];

function useActionsByProject(): ReadonlyMap<string, Action[]> | undefined {
  const data = useQuery('list_actions', { group_by: 'project' }).data as ActionsByProject | undefined;
  return useMemo(() => {
    const projects = data?.groups.flatMap((group) => group.projects);
    return projects && new Map(projects.map((one) => [one.project_filename, one.states.flatMap((s) => s.actions)]));
  }, [data]);
}

export function ProjectsScreen({ parts: [folder] }: RouteProps) {
  const tab = TABS.find((one) => one.folder === folder) ?? ACTIVE;
  const [filter, setFilter] = useState('');
  const [creating, setCreating] = useState(false);
  const answer = useQuery('list_projects', { folder: tab.folder });
  const actionsOf = useActionsByProject();

  const wanted = ({ title, area }: Project) => matches(filter, title, area);
  const areas = answer.data?.groups
    .map(({ group_name: name, projects }) => ({ name, projects: projects.filter(wanted) }))
    .filter(({ projects }) => projects.length > 0);
  const tools = (
    <>
      <Filter value={filter} onChange={setFilter} />
      <Button look="primary" onClick={() => setCreating(true)}>
        <Plus />
        New project
      </Button>
    </>
  );

  return (
    <Screen title="Projects" tools={tools}>
      <Column link={tab.link}>
        <Tabs label="Folders" tabs={TABS} current={tab.link} />
        <FileProblems />
        {!(areas && actionsOf) && <Unanswered {...answer} />}
        {actionsOf &&
          areas?.map(({ name, projects }) => (
            <Group key={`${tab.folder}/${name}`} title={name} count={projects.length}>
              <List items={projects} first={8}>
                {(project) => (
                  <ProjectEntry key={project.filename} project={project} actions={actionsOf.get(project.filename)} />
                )}
              </List>
            </Group>
          ))}
        {actionsOf && areas?.length === 0 && (
          <Empty icon={Folder} text={filter ? 'No project matches.' : 'There are no projects here yet.'}>
            {filter && <ClearFilter onChange={setFilter} />}
          </Empty>
        )}
      </Column>
      {creating && <NewProject incubate={tab.folder === 'incubator'} onClose={() => setCreating(false)} />}
    </Screen>
  );
}
