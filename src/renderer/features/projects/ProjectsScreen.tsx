import { Folder, Plus, Target } from 'lucide-react';
import { useMemo } from 'react';
import { groupBy } from '../../../shared/collections.ts';
import { links } from '../../../shared/links.ts';
import type { GoalItem, ProjectItem } from '../../data/vault/items.ts';
import { sortByTitle } from '../../data/vault/lookups.ts';
import { useVault } from '../../data/vault/use-vault.ts';
import { Button } from '../../ui/controls/Button.tsx';
import { ClearFilter, Filter, matchesFilter } from '../../ui/controls/Filter.tsx';
import { Tabs } from '../../ui/controls/Tabs.tsx';
import { Empty } from '../../ui/feedback/Notice.tsx';
import { Screen } from '../../ui/layout/Screen.tsx';
import type { RouteProps } from '../../ui/state/location.ts';
import { useSessionState } from '../../ui/state/session.ts';
import { ItemRows } from '../item-list/ItemRows.tsx';
import { openNewProject } from '../project-item/ProjectDialogs.tsx';
import { groupByArea } from './by-area.ts';

export const NO_GOALS = 'No goals yet. A goal is a note with “type: goal” in the vault’s 30k-goals/active folder.';

const ACTIVE = {
  name: 'active',
  label: 'Active',
  link: links.projects(),
  empty: 'No active projects. A project is an outcome that takes more than one action.',
};
const TABS = [
  ACTIVE,
  ...[
    { name: 'incubator', label: 'Incubator', empty: 'Nothing is incubating. Projects for some day wait here.' },
    { name: 'completed', label: 'Completed', empty: 'No project has been completed yet.' },
    { name: 'descoped', label: 'Descoped', empty: 'No project has been dropped.' },
    { name: 'goals', label: 'Goals', empty: NO_GOALS },
  ].map((tab) => ({ ...tab, link: links.projects(tab.name) })),
];

export function ProjectsScreen({ parts: [name] }: RouteProps) {
  const tab = TABS.find((candidate) => candidate.name === name) ?? ACTIVE;
  const vault = useVault();
  const [filter, setFilter] = useSessionState('filter projects', '');
  const byTab = useMemo(
    () =>
      groupBy<ProjectItem | GoalItem, string>([...sortByTitle(vault.projects), ...vault.goals], (item) =>
        item.kind === 'goal' ? 'goals' : item.folder,
      ),
    [vault.projects, vault.goals],
  );
  const sections = useMemo(
    () =>
      groupByArea(
        (byTab.get(tab.name) ?? []).filter(({ title, area }) => matchesFilter(filter, title, area)),
        vault,
      ),
    [byTab, tab, filter, vault],
  );

  const create = () => openNewProject(tab.name === 'incubator' ? 'incubator' : 'active');
  const tools = (
    <>
      <Filter value={filter} onChange={setFilter} />
      <Button variant="primary" onClick={create}>
        <Plus />
        New project
      </Button>
    </>
  );
  const above = (
    <div className="list-head">
      <Tabs
        label="Folders"
        tabs={TABS.map((folderTab) => ({ ...folderTab, count: byTab.get(folderTab.name)?.length }))}
        current={tab.link}
      />
    </div>
  );
  const empty = (
    <Empty icon={tab.name === 'goals' ? Target : Folder} text={filter ? 'Nothing matches.' : tab.empty}>
      {filter ? (
        <ClearFilter onChange={setFilter} />
      ) : (
        ['active', 'incubator'].includes(tab.name) && <Button onClick={create}>Create one</Button>
      )}
    </Empty>
  );

  return (
    <Screen title="Projects" tools={tools}>
      <ItemRows
        label={tab.label}
        link={tab.link}
        sections={sections}
        above={above}
        below={sections.length === 0 && empty}
      />
    </Screen>
  );
}
