import { SearchX } from 'lucide-react';
import { useLayoutEffect } from 'react';
import { links } from '../../shared/links.ts';
import { useToday } from '../ui/dates.ts';
import { type RouteProps, useRedirect } from '../ui/location.ts';
import { Empty } from '../ui/Notice.tsx';
import { remember } from '../ui/remembered.ts';
import { selectIn } from '../ui/rows/use-selection.ts';
import { Screen } from '../ui/Screen.tsx';
import { listLinkOf } from '../vault/lookups.ts';
import { useVault } from '../vault/mirror.ts';

/** Leads on to the action's row, in whichever list now has it. */
export function ActionLink({ parts: [id] }: RouteProps) {
  const action = useVault().actions.find((one) => one.id === id);
  const today = useToday();
  const list = action && listLinkOf(today, action);
  useLayoutEffect(() => {
    if (!action || !list) return;
    remember('filter actions', '');
    remember('filter waiting', '');
    selectIn(list, action.key);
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
