import { SearchX } from 'lucide-react';
import { useLayoutEffect } from 'react';
import { links } from '../../../shared/links.ts';
import { getListLink } from '../../data/vault/lookups.ts';
import { useVault } from '../../data/vault/use-vault.ts';
import { Empty } from '../../ui/feedback/Notice.tsx';
import { Screen } from '../../ui/layout/Screen.tsx';
import { selectRow } from '../../ui/rows/use-selection.ts';
import { type RouteProps, useRedirect } from '../../ui/state/location.ts';
import { setSessionValue } from '../../ui/state/session.ts';
import { useToday } from '../../ui/time/dates.ts';

/** Redirects to the action's row, in whichever list has it. */
export function ActionLink({ parts: [id] }: RouteProps) {
  const action = useVault().actions.find((candidate) => candidate.id === id);
  const today = useToday();
  const list = action && getListLink(today, action);
  useLayoutEffect(() => {
    if (!action || !list) return;
    setSessionValue('filter actions', '');
    setSessionValue('filter waiting', '');
    selectRow(list, action.key);
  }, [action, list]);
  useRedirect(list);

  return (
    <Screen title="Actions">
      {!action && (
        <Empty icon={SearchX} text="That action has been done, edited or moved since the link was made.">
          <a className="button" href={links.actions()}>
            Show all actions
          </a>
        </Empty>
      )}
    </Screen>
  );
}
