import { Plus } from 'lucide-react';
import { useState } from 'react';
import { COMMAND_IDS, COMMANDS } from '../../shared/commands.ts';
import { captureOrKeep, openCapture } from '../capture/draft.ts';
import { carryOut, handlerOf } from '../commands/bindings.ts';
import { titleOf } from '../commands/Keys.tsx';
import { go } from '../ui/location.ts';
import { Modal } from '../ui/Modal.tsx';
import { quoted } from '../ui/quoted.ts';
import { fitting } from './ask.tsx';
import { type Choice, Chooser } from './Chooser.tsx';
import { useDestinations, useVisits } from './sources.ts';

type Entry = Choice<() => unknown>;

const MOST_RECENT = 5;
const MOST_COMMANDS = 6;
const MOST_MATCHES = 20;
const FOR_THE_SELECTION = 'For the selection';

const commandsOnOffer = (): Entry[] =>
  COMMAND_IDS.flatMap((command) => {
    const { keyOnly, scope } = COMMANDS[command];
    const value = !keyOnly && command !== 'palette' && command !== 'capture' && handlerOf(command, 'page');
    const title = scope === 'Go to' ? `Go to ${titleOf(command)}` : titleOf(command);
    return value
      ? { value, command, title, group: scope === 'Lists' || scope === 'Inbox' ? FOR_THE_SELECTION : 'Commands' }
      : [];
  });

const leading = (group: string, destinations: Choice<string>[]): Entry[] =>
  destinations.map((one) => ({ ...one, group, value: () => go(one.value) }));

function entriesFor(
  typed: string,
  commands: Entry[],
  { projects, contexts, others }: ReturnType<typeof useDestinations>,
): Entry[] {
  const own = commands.filter(({ group }) => group === FOR_THE_SELECTION);
  const general = commands.filter(({ group }) => group !== FOR_THE_SELECTION);
  const rest = typed.slice(1);
  if (typed.startsWith('>')) return [...fitting(rest, own), ...fitting(rest, general)];
  if (typed.startsWith('+')) return leading('Projects', fitting(rest, projects));
  if (typed.startsWith('@')) return leading('Contexts', fitting(rest, contexts));

  const all = [...projects, ...contexts, ...others];
  const visited = useVisits
    .getState()
    .visits.flatMap((link) => (link !== location.hash && all.find(({ value }) => value === link)) || []);
  const recent = fitting(typed, visited, MOST_RECENT);
  if (!typed.trim()) return [...own, ...leading('Recent', recent), ...general];
  const found = fitting(typed, all, MOST_MATCHES).filter((one) => !recent.includes(one));
  return [
    ...fitting(typed, own, MOST_COMMANDS),
    ...leading('Recent', recent),
    ...fitting(typed, general, MOST_COMMANDS),
    ...leading('Matches', found),
  ];
}

export function Palette({ onClose }: { onClose(): void }) {
  const [typed, setTyped] = useState('');
  const [commands] = useState(commandsOnOffer);
  const line = typed.replace(/^>/, '').trim();
  const capture: Entry = line
    ? { value: () => captureOrKeep({ text: line, chips: [] }), title: `Capture ${quoted(line)}`, icon: Plus }
    : { value: () => openCapture(), title: 'Capture…', icon: Plus, command: 'capture' };

  function choose(run: () => unknown): void {
    onClose();
    // By then the dialog has gone, and has given the focus back.
    queueMicrotask(() => carryOut(run));
  }

  return (
    <Modal label="Search and commands" className="chooser" light onClose={onClose}>
      <Chooser
        label="Search, or type > for commands, + for projects, @ for contexts"
        typed={typed}
        onType={setTyped}
        choices={[...entriesFor(typed, commands, useDestinations()), capture]}
        onChoose={choose}
      />
    </Modal>
  );
}
