import { ChevronDown, ListChecks } from 'lucide-react';
import { useMemo } from 'react';
import { groupBy } from '../../../shared/collections.ts';
import { links } from '../../../shared/links.ts';
import { getShownState } from '../../../shared/vault/rules.ts';
import { useVault } from '../../data/vault/use-vault.ts';
import { ClearFilter, Filter } from '../../ui/controls/Filter.tsx';
import { Tabs } from '../../ui/controls/Tabs.tsx';
import { Empty } from '../../ui/feedback/Notice.tsx';
import { Screen } from '../../ui/layout/Screen.tsx';
import { MenuButton } from '../../ui/overlays/Menu.tsx';
import type { RouteProps } from '../../ui/state/location.ts';
import { createPersistedStore } from '../../ui/state/persisted-store.ts';
import { useSessionState } from '../../ui/state/session.ts';
import { useToday } from '../../ui/time/dates.ts';
import { matchesActionFilter } from '../action-item/filter.ts';
import { CaptureButton } from '../capture/CaptureButton.tsx';
import { ItemRows } from '../item-list/ItemRows.tsx';
import { GROUPINGS, type Grouping, groupActions } from './grouping.tsx';

const NEXT = { state: 'next', label: 'Next', link: links.actions(), list: undefined, empty: undefined } as const;
const TABS = [
  NEXT,
  {
    state: 'deferred',
    label: 'Deferred',
    link: links.actions('deferred'),
    list: '@deferred',
    empty: 'Nothing is deferred. Press S on an action to put it off until a day.',
  },
  {
    state: 'incubating',
    label: 'Someday',
    link: links.actions('someday'),
    list: '@incubating',
    empty: 'Nothing is set aside for some day. Press 5 in the inbox to keep an idea here.',
  },
] as const;

const useGrouping = createPersistedStore<{ by: Grouping }>('grouping', { by: 'context' });

const getGroupingItems = () =>
  (Object.keys(GROUPINGS) as Grouping[]).map((by) => ({
    title: GROUPINGS[by],
    checked: by === useGrouping.getState().by,
    run: () => useGrouping.setState({ by }),
  }));

/** The part after the view's name is a tab's name, or one context of the next actions. */
export function ActionsScreen({ link, parts: [part] }: RouteProps) {
  const tab = TABS.find((candidate) => candidate.link === link) ?? NEXT;
  const context = tab === NEXT ? part : undefined;
  const vault = useVault();
  const today = useToday();
  const by = useGrouping((grouping) => grouping.by);
  const [filter, setFilter] = useSessionState('filter actions', '');

  const byState = useMemo(
    () => groupBy(vault.actions, (action) => getShownState(action, today)),
    [vault.actions, today],
  );
  const byContext = useMemo(() => groupBy(byState.get('next') ?? [], (action) => action.context ?? ''), [byState]);
  const sections = useMemo(() => {
    const actions = (context ? byContext.get(context) : byState.get(tab.state)) ?? [];
    const lists = tab.list ? [tab.list] : vault.contexts.filter((name) => !context || name === context);
    const matching = filter ? actions.filter((action) => matchesActionFilter(filter, vault, action)) : actions;
    return groupActions(matching, { by, vault, today, lists: filter ? [] : lists });
  }, [byState, byContext, tab, context, filter, by, vault, today]);

  const chips = [...byContext.keys()]
    .sort()
    .map((name) => ({ label: name, link: links.actions(name), count: byContext.get(name)?.length }));
  const tools = (
    <>
      <Filter value={filter} onChange={setFilter} />
      <CaptureButton context={context ?? tab.list} label="New action" />
    </>
  );
  const above = (
    <div className="list-head">
      <Tabs
        label="Lists"
        tabs={TABS.map((listTab) => ({ ...listTab, count: byState.get(listTab.state)?.length }))}
        current={tab.link}
      />
      <MenuButton items={getGroupingItems}>
        By {GROUPINGS[by].toLowerCase()}
        <ChevronDown size={12} />
      </MenuButton>
      {tab === NEXT && (chips.length > 1 || context) && (
        <Tabs chips label="Contexts" tabs={[{ label: 'All', link: NEXT.link }, ...chips]} current={link} />
      )}
    </div>
  );
  const empty = (
    <Empty
      icon={ListChecks}
      text={filter ? 'No action matches.' : 'Actions are kept by context, and there is none yet.'}
    >
      {filter ? (
        <ClearFilter onChange={setFilter} />
      ) : (
        <a className="button" href={links.settings('vault')}>
          Add a context
        </a>
      )}
    </Empty>
  );

  return (
    <Screen title="Actions" tools={tools}>
      <ItemRows
        label="Actions"
        link={link}
        sections={sections}
        groupedBy={by === 'due' ? undefined : by}
        above={above}
        below={
          sections.length === 0
            ? empty
            : tab.empty && !byState.has(tab.state) && <Empty icon={ListChecks} text={tab.empty} />
        }
      />
    </Screen>
  );
}
