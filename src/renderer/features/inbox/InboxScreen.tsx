import { Inbox } from 'lucide-react';
import { type ReactNode, useMemo } from 'react';
import type { CommandId } from '../../../shared/commands.ts';
import type { ActionItem } from '../../data/vault/items.ts';
import { getVault, useVault } from '../../data/vault/use-vault.ts';
import { type CommandHandlers, runHandler } from '../../ui/commands/bindings.ts';
import { CommandKeys } from '../../ui/commands/CommandKeys.tsx';
import { Button } from '../../ui/controls/Button.tsx';
import { Empty } from '../../ui/feedback/Notice.tsx';
import { Screen } from '../../ui/layout/Screen.tsx';
import type { RouteProps } from '../../ui/state/location.ts';
import { quote } from '../../ui/text/quote.ts';
import { getToday } from '../../ui/time/dates.ts';
import { getActionCommands } from '../action-item/commands.ts';
import { chooseContext, moveToList, type SelectedActions } from '../action-item/edits.ts';
import { CaptureButton } from '../capture/CaptureButton.tsx';
import { ItemRows } from '../item-list/ItemRows.tsx';
import type { ListItem } from '../item-list/list-item.ts';
import { editVault } from '../vault/edit.ts';
import { askArea } from '../vault/prompts.ts';
import './inbox.css';
import { startsAfter } from '../../../shared/vault/rules.ts';
import { chooseField, setField } from '../action-item/edits.ts';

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
  const area = await askArea(quote(title));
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
  await editVault(`Made ${quote(title)} a project in ${area}`, [step]);
}

/** Each command prompts only for what the item lacks. */
function getClarifyCommands(selected: [ListItem, ...ListItem[]]): CommandHandlers {
  const items = selected as SelectedActions;
  const [{ defer, context }] = items;
  const isSingle = items.length === 1;
  const hasContext = isSingle && context !== null && getVault().contexts.includes(context);
  return {
    clarifyAction: () => (hasContext ? moveToList(items, context) : chooseContext(items)),
    clarifyProject: isSingle && (() => makeProject(items[0])),
    clarifyWaiting: () => moveToList(items, '@waiting'),
    clarifyDefer: () =>
      isSingle && defer && startsAfter({ defer }, getToday())
        ? setField(items, 'defer', defer)
        : chooseField(items, 'defer'),
    clarifySomeday: () => moveToList(items, '@incubating'),
    clarifyHandOff: getActionCommands(items).handOff,
  };
}

const renderClarifyBar = (handlers: CommandHandlers) => (
  <div className="inbox-clarify" role="toolbar" aria-label="Clarify">
    {CHOICES.map(([id, label]) => (
      <Button key={id} variant="quiet" disabled={!handlers[id]} keyHint={id} onClick={() => runHandler(handlers[id])}>
        <CommandKeys command={id} />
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
    <ItemRows
      label="Inbox"
      link={link}
      sections={sections}
      startsAtTop
      commands={getClarifyCommands}
      above={above}
      below={items.length === 0 && <Empty icon={Inbox} text="All clear. Press C to capture." />}
      footer={items.length > 0 ? renderClarifyBar : undefined}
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
