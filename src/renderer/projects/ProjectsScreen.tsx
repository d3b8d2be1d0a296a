import { Folder, Plus, Target } from 'lucide-react';
import { useMemo } from 'react';
import { groupBy } from '../../shared/collections.ts';
import { links } from '../../shared/links.ts';
import { ThingRows } from '../things/ThingRows.tsx';
import { Button } from '../ui/Button.tsx';
import { ClearFilter, Filter, matches } from '../ui/Filter.tsx';
import type { RouteProps } from '../ui/location.ts';
import { Empty } from '../ui/Notice.tsx';
import { useRemembered } from '../ui/remembered.ts';
import { Screen } from '../ui/Screen.tsx';
import { Tabs } from '../ui/Tabs.tsx';
import type { GoalItem, ProjectItem } from '../vault/items.ts';
import { byTitle } from '../vault/lookups.ts';
import { useVault } from '../vault/mirror.ts';
import { byArea } from './by-area.ts';
import { useProjectDialog } from './edits.ts';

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
  const tab = TABS.find((one) => one.name === name) ?? ACTIVE;
  const vault = useVault();
  const [filter, setFilter] = useRemembered('filter projects', '');
  const byTab = useMemo(
    () =>
      groupBy<ProjectItem | GoalItem, string>([...byTitle(vault.projects), ...vault.goals], (one) =>
        one.kind === 'goal' ? 'goals' : one.folder,
      ),
    [vault.projects, vault.goals],
  );
  const sections = useMemo(
    () =>
      byArea(
        (byTab.get(tab.name) ?? []).filter(({ title, area }) => matches(filter, title, area)),
        vault,
      ),
    [byTab, tab, filter, vault],
  );

  const create = () => useProjectDialog.setState({ creating: tab.name === 'incubator' ? 'incubator' : 'active' });
  const tools = (
    <>
      <Filter value={filter} onChange={setFilter} />
      <Button look="primary" onClick={create}>
        <Plus />
        New project
      </Button>
    </>
  );
  const above = (
    <div className="list-head">
      <Tabs
        label="Folders"
        tabs={TABS.map((one) => ({ ...one, count: byTab.get(one.name)?.length }))}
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
      <ThingRows
        label={tab.label}
        link={tab.link}
        sections={sections}
        above={above}
        below={sections.length === 0 && empty}
      />
    </Screen>
  );
}
