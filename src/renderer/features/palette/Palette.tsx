import { Plus } from 'lucide-react';
import { useState } from 'react';
import { COMMAND_IDS, COMMANDS } from '../../../shared/commands.ts';
import { findHandler, runHandler } from '../../ui/commands/bindings.ts';
import { type Choice, Chooser } from '../../ui/overlays/Chooser.tsx';
import { Modal } from '../../ui/overlays/Modal.tsx';
import { fuzzyFilter } from '../../ui/overlays/prompt.tsx';
import { navigate } from '../../ui/state/location.ts';
import { quote } from '../../ui/text/quote.ts';
import { captureOrKeep, openCapture } from '../capture/draft.ts';
import { commandTitle } from '../commands/catalog.ts';
import { useDestinations, useVisits } from './destinations.ts';

type PaletteEntry = Choice<() => unknown>;

const MAX_RECENT = 5;
const MAX_COMMANDS = 6;
const MAX_MATCHES = 20;
const SELECTION_GROUP = 'For the selection';

const listAvailableCommands = (): PaletteEntry[] =>
  COMMAND_IDS.flatMap((command) => {
    const { keyOnly, scope } = COMMANDS[command];
    const value = !keyOnly && command !== 'palette' && command !== 'capture' && findHandler(command, 'page');
    const title = scope === 'Go to' ? `Go to ${commandTitle(command)}` : commandTitle(command);
    return value
      ? { value, command, title, group: scope === 'Lists' || scope === 'Inbox' ? SELECTION_GROUP : 'Commands' }
      : [];
  });

const toLinkEntries = (group: string, destinations: Choice<string>[]): PaletteEntry[] =>
  destinations.map((destination) => ({ ...destination, group, value: () => navigate(destination.value) }));

function findEntries(
  typed: string,
  commands: PaletteEntry[],
  { projects, contexts, others }: ReturnType<typeof useDestinations>,
): PaletteEntry[] {
  const forSelection = commands.filter(({ group }) => group === SELECTION_GROUP);
  const general = commands.filter(({ group }) => group !== SELECTION_GROUP);
  const rest = typed.slice(1);
  if (typed.startsWith('>')) return [...fuzzyFilter(rest, forSelection), ...fuzzyFilter(rest, general)];
  if (typed.startsWith('+')) return toLinkEntries('Projects', fuzzyFilter(rest, projects));
  if (typed.startsWith('@')) return toLinkEntries('Contexts', fuzzyFilter(rest, contexts));

  const all = [...projects, ...contexts, ...others];
  const visited = useVisits
    .getState()
    .visits.flatMap((link) => (link !== location.hash && all.find(({ value }) => value === link)) || []);
  const recent = fuzzyFilter(typed, visited, MAX_RECENT);
  if (!typed.trim()) return [...forSelection, ...toLinkEntries('Recent', recent), ...general];
  const found = fuzzyFilter(typed, all, MAX_MATCHES).filter((destination) => !recent.includes(destination));
  return [
    ...fuzzyFilter(typed, forSelection, MAX_COMMANDS),
    ...toLinkEntries('Recent', recent),
    ...fuzzyFilter(typed, general, MAX_COMMANDS),
    ...toLinkEntries('Matches', found),
  ];
}

export function Palette({ onClose }: { onClose(): void }) {
  const [typed, setTyped] = useState('');
  const [commands] = useState(listAvailableCommands);
  const line = typed.replace(/^>/, '').trim();
  const capture: PaletteEntry = line
    ? { value: () => captureOrKeep({ text: line, chips: [] }), title: `Capture ${quote(line)}`, icon: Plus }
    : { value: () => openCapture(), title: 'Capture…', icon: Plus, command: 'capture' };

  function choose(run: () => unknown): void {
    onClose();
    // By then the dialog has gone, and has given the focus back.
    queueMicrotask(() => runHandler(run));
  }

  return (
    <Modal label="Search and commands" className="chooser" closesOnOutsideClick onClose={onClose}>
      <Chooser
        label="Search, or type > for commands, + for projects, @ for contexts"
        typed={typed}
        onType={setTyped}
        choices={[...findEntries(typed, commands, useDestinations()), capture]}
        onChoose={choose}
      />
    </Modal>
  );
}
