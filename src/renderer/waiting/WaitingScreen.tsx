import { Hourglass } from 'lucide-react';
import { type ReactNode, useMemo } from 'react';
import { sortEarliestFirst } from '../../shared/collections.ts';
import { fitsFilter } from '../actions/filter.ts';
import { CaptureButton } from '../capture/CaptureButton.tsx';
import { ThingRows } from '../things/ThingRows.tsx';
import { ClearFilter, Filter } from '../ui/Filter.tsx';
import type { RouteProps } from '../ui/location.ts';
import { Empty } from '../ui/Notice.tsx';
import { useRemembered } from '../ui/remembered.ts';
import { Screen } from '../ui/Screen.tsx';
import { useVault } from '../vault/mirror.ts';

interface WaitingRowsProps {
  link: string;
  filter?: string;
  above?: ReactNode;
  empty: ReactNode;
}

export function WaitingRows({ filter = '', empty, ...rest }: WaitingRowsProps) {
  const vault = useVault();
  const sections = useMemo(() => {
    const wanted = vault.actions.filter((action) => action.state === 'waiting' && fitsFilter(filter, vault, action));
    const waiting = sortEarliestFirst(wanted, ({ date }) => date);
    return [
      { key: 'people', title: 'On people', items: waiting.filter(({ run }) => !run) },
      { key: 'agents', title: 'With agents', items: waiting.filter(({ run }) => run) },
    ].filter(({ items }) => items.length > 0);
  }, [vault, filter]);
  return (
    <ThingRows label="Waiting" sections={sections} said="context" below={sections.length === 0 && empty} {...rest} />
  );
}

export function WaitingScreen({ link }: RouteProps) {
  const [filter, setFilter] = useRemembered('filter waiting', '');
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
