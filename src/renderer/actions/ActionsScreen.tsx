import { ListChecks } from 'lucide-react';
import { useState } from 'react';
import { links } from '../../shared/links.ts';
import type { Action, ListState } from '../../shared/vault/action.ts';
import { useQuery } from '../api/queries.ts';
import { Group, grouped } from '../ui/List.tsx';
import type { RouteProps } from '../ui/location.ts';
import { Empty, Unanswered } from '../ui/Notice.tsx';
import { ClearFilter, Column, Filter, matches, Screen } from '../ui/Screen.tsx';
import { Tabs } from '../ui/Tabs.tsx';
import { ActionList } from './ActionList.tsx';
import { AddLine } from './AddLine.tsx';
import { useActions, useProjectTitles } from './use-actions.ts';

const NEXT = {
  state: 'next' as ListState,
  label: 'Next',
  link: links.actions(),
  empty: 'There is no list yet. Make one, such as 00k-next-actions/contexts/@home.md, in the vault.',
};
const TABS: (typeof NEXT)[] = [
  NEXT,
  { state: 'deferred', label: 'Deferred', link: links.actions('deferred'), empty: 'Nothing is deferred.' },
  {
    state: 'incubating',
    label: 'Someday',
    link: links.actions('someday'),
    empty: 'Nothing is set aside for some day.',
  },
];

const contextOf = ({ context }: Action) => context ?? 'No context';

/** `list` is a tab's name, or one context of the next actions. */
export function ActionsScreen({ parts: [list] }: RouteProps) {
  const link = links.actions(list);
  const tab = TABS.find((one) => one.link === link) ?? NEXT;
  const [filter, setFilter] = useState('');
  const answer = useActions(tab.state);
  const projects = useProjectTitles();
  const allLists = useQuery('vault_status', {}).data?.contexts ?? [];

  const lists = tab === NEXT ? allLists : [];
  const byContext = new Map(grouped(answer.data ?? [], contextOf));
  const contexts = [...new Set([...lists, ...byContext.keys()])].sort();
  const chips = contexts
    .filter((name) => byContext.has(name))
    .map((name) => ({ label: name, link: links.actions(name), count: byContext.get(name)?.length }));
  const wanted = ({ text, project }: Action) => matches(filter, text, project && (projects.get(project) ?? project));
  const groups = (list && link !== tab.link ? [list] : contexts)
    .map((name) => ({ name, actions: byContext.get(name)?.filter(wanted) ?? [] }))
    .filter(({ actions }) => !filter || actions.length > 0);

  return (
    <Screen title="Actions" tools={<Filter value={filter} onChange={setFilter} />}>
      <Column link={link}>
        <div className="action-tabs">
          <Tabs label="Lists" tabs={TABS} current={tab.link} />
          {tab === NEXT && chips.length > 1 && (
            <Tabs label="Contexts" tabs={[{ label: 'All', link: NEXT.link }, ...chips]} current={link} />
          )}
        </div>
        {!answer.data && <Unanswered {...answer} />}
        {answer.data &&
          groups.map(({ name, actions }) => (
            <Group key={name} title={name} count={actions.length}>
              <ActionList actions={actions} projects={projects} />
              {lists.includes(name) && !filter && <AddLine contexts={[name]} />}
            </Group>
          ))}
        {answer.data && groups.length === 0 && (
          <Empty icon={ListChecks} text={filter ? 'No action matches.' : tab.empty}>
            {filter && <ClearFilter onChange={setFilter} />}
          </Empty>
        )}
      </Column>
    </Screen>
  );
}
