import { useState } from 'react';
import { COMMAND_IDS, COMMANDS } from '../../shared/commands.ts';
import { carryOut, handlerOf } from '../commands/bindings.ts';
import { titleOf } from '../commands/Keys.tsx';
import { Modal } from '../ui/Modal.tsx';
import { fitting } from './ask.tsx';
import { Chooser } from './Chooser.tsx';

const commandsOnOffer = () =>
  COMMAND_IDS.flatMap((command) => {
    const { keyOnly, scope } = COMMANDS[command];
    const value = !keyOnly && command !== 'palette' && handlerOf(command, 'page');
    return value ? { value, command, title: scope === 'Go to' ? `Go to ${titleOf(command)}` : titleOf(command) } : [];
  });

export function Palette({ onClose }: { onClose(): void }) {
  const [typed, setTyped] = useState('');
  const [commands] = useState(commandsOnOffer);
  return (
    <Modal label="Search and commands" className="chooser" light onClose={onClose}>
      <Chooser
        label="Search, or type a command"
        typed={typed}
        onType={setTyped}
        choices={fitting(typed, commands)}
        onChoose={(run) => {
          onClose();
          queueMicrotask(() => carryOut(run));
        }}
      />
    </Modal>
  );
}
