import { Inbox } from 'lucide-react';
import { type ReactNode, useMemo } from 'react';
import type { CommandId } from '../../shared/commands.ts';
import { actionCommands } from '../actions/commands.ts';
import { type Actions, chooseContext, chooseDefer, deferUntil, moveTo } from '../actions/edits.ts';
import { CaptureButton } from '../capture/CaptureButton.tsx';
import { carryOut, type Handlers } from '../commands/bindings.ts';
import { Keys, keyHints } from '../commands/Keys.tsx';
import { ThingRows } from '../things/ThingRows.tsx';
import type { Thing } from '../things/things.ts';
import { Button } from '../ui/Button.tsx';
import { todayNow } from '../ui/dates.ts';
import type { RouteProps } from '../ui/location.ts';
import { Empty } from '../ui/Notice.tsx';
import { quoted } from '../ui/quoted.ts';
import { Screen } from '../ui/Screen.tsx';
import { edit } from '../vault/edit.ts';
import type { ActionItem } from '../vault/items.ts';
import { useVault, vaultNow } from '../vault/mirror.ts';
import { askArea } from '../vault/questions.ts';
import './inbox.css';

const CHOICES: [CommandId, string][] = [
  ['clarifyAction', 'Action'],
  ['clarifyProject', 'Project'],
  ['clarifyWaiting', 'Waiting'],
  ['clarifyDefer', 'Defer'],
  ['clarifySomeday', 'Someday'],
  ['clarifyHandOff', 'Hand off'],
  ['complete', 'Done'],
  ['delete', 'Discard'],
];

async function makeProject(row: ActionItem): Promise<void> {
  const { id, text: title, due } = row;
  const area = await askArea(quoted(title));
  if (!area) return;
  const step = {
    do: 'create_project',
    from: id,
    row,
    title,
    area,
    type: 'standard',
    folder: 'active',
    due: due ?? undefined,
  } as const;
  await edit(`Made ${quoted(title)} a project in ${area}`, [step]);
}

/** Each asks only for what the item lacks. */
function clarifying(things: [Thing, ...Thing[]]): Handlers {
  const items = things as Actions;
  const [{ defer, context }] = items;
  const alone = items.length === 1;
  const hasContext = alone && context !== null && vaultNow().contexts.includes(context);
  return {
    clarifyAction: () => (hasContext ? moveTo(items, context) : chooseContext(items)),
    clarifyProject: alone && (() => makeProject(items[0])),
    clarifyWaiting: () => moveTo(items, '@waiting'),
    clarifyDefer: () => (alone && defer && defer > todayNow() ? deferUntil(items, defer) : chooseDefer(items)),
    clarifySomeday: () => moveTo(items, '@incubating'),
    clarifyHandOff: actionCommands(items).handOff,
  };
}

const clarifyBar = (handlers: Handlers) => (
  <div className="clarify" role="toolbar" aria-label="Clarify">
    {CHOICES.map(([id, label]) => (
      <Button key={id} look="quiet" disabled={!handlers[id]} {...keyHints(id)} onClick={() => carryOut(handlers[id])}>
        <Keys command={id} />
        {label}
      </Button>
    ))}
  </div>
);

export function InboxRows({ link, above }: { link: string; above?: ReactNode }) {
  const { actions } = useVault();
  const items = useMemo(() => actions.filter(({ state }) => state === 'inbox'), [actions]);
  const sections = useMemo(() => [{ key: 'inbox', items }], [items]);
  return (
    <ThingRows
      label="Inbox"
      link={link}
      sections={sections}
      startsAtTop
      commands={clarifying}
      above={above}
      below={items.length === 0 && <Empty icon={Inbox} text="All clear. Press C to capture." />}
      foot={items.length > 0 ? clarifyBar : undefined}
    />
  );
}

export function InboxScreen({ link }: RouteProps) {
  return (
    <Screen title="Inbox" tools={<CaptureButton />}>
      <InboxRows link={link} />
    </Screen>
  );
}
