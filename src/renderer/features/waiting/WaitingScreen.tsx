import { Hourglass } from 'lucide-react';
import { type ReactNode, useMemo } from 'react';
import { sortEarliestFirst } from '../../../shared/collections.ts';
import { useVault } from '../../data/vault/use-vault.ts';
import { ClearFilter, Filter } from '../../ui/controls/Filter.tsx';
import { Empty } from '../../ui/feedback/Notice.tsx';
import { Screen } from '../../ui/layout/Screen.tsx';
import type { RouteProps } from '../../ui/state/location.ts';
import { useSessionState } from '../../ui/state/session.ts';
import { matchesActionFilter } from '../action-item/filter.ts';
import { CaptureButton } from '../capture/CaptureButton.tsx';
import { ItemRows } from '../item-list/ItemRows.tsx';

interface WaitingRowsProps {
  link: string;
  filter?: string;
  above?: ReactNode;
  empty: ReactNode;
}

export function WaitingRows({ filter = '', empty, ...rest }: WaitingRowsProps) {
  const vault = useVault();
  const sections = useMemo(() => {
    const matching = vault.actions.filter(
      (action) => action.state === 'waiting' && matchesActionFilter(filter, vault, action),
    );
    const waiting = sortEarliestFirst(matching, ({ date }) => date);
    return [
      { key: 'people', title: 'On people', items: waiting.filter(({ run }) => !run) },
      { key: 'agents', title: 'With agents', items: waiting.filter(({ run }) => run) },
    ].filter(({ items }) => items.length > 0);
  }, [vault, filter]);
  return (
    <ItemRows
      label="Waiting"
      sections={sections}
      groupedBy="context"
      below={sections.length === 0 && empty}
      {...rest}
    />
  );
}

export function WaitingScreen({ link }: RouteProps) {
  const [filter, setFilter] = useSessionState('filter waiting', '');
  const tools = (
    <>
      <Filter value={filter} onChange={setFilter} />
      <CaptureButton context="@waiting" label="Wait for something" />
    </>
  );
  const empty = (
    <Empty
      icon={Hourglass}
      text={filter ? 'Nothing matches.' : 'You are waiting on nobody. Press W on an action to move it here.'}
    >
      {filter && <ClearFilter onChange={setFilter} />}
    </Empty>
  );
  return (
    <Screen title="Waiting" tools={tools}>
      <WaitingRows link={link} filter={filter} empty={empty} />
    </Screen>
  );
}
