import { X } from 'lucide-react';
import { groupBy } from '../../../shared/collections.ts';
import { COMMAND_IDS, COMMANDS, type Command } from '../../../shared/commands.ts';
import { KeyCaps } from '../../ui/commands/CommandKeys.tsx';
import { IconButton } from '../../ui/controls/Button.tsx';
import { Modal } from '../../ui/overlays/Modal.tsx';
import { commandTitle } from './catalog.ts';

import './commands.css';

const SCOPES: Command['scope'][] = ['Anywhere', 'Go to', 'Lists', 'Inbox', 'Review', 'Approval', 'Run'];
const BY_SCOPE = groupBy(COMMAND_IDS, (id) => COMMANDS[id].scope);

/** Every key, by where it works. */
export const ShortcutTable = ({ className = '' }: { className?: string }) => (
  <div className={`commands-table ${className}`}>
    {SCOPES.map((scope) => (
      <section key={scope}>
        <h3>{scope}</h3>
        <dl>
          {BY_SCOPE.get(scope)?.map((id) => {
            const [key] = COMMANDS[id].keys;
            return (
              key && (
                <div key={id}>
                  <dt>{commandTitle(id)}</dt>
                  <dd>
                    <KeyCaps of={key} />
                  </dd>
                </div>
              )
            );
          })}
        </dl>
      </section>
    ))}
  </div>
);

export const ShortcutSheet = ({ onClose }: { onClose(): void }) => (
  <Modal label="Keyboard shortcuts" className="commands-sheet" closesOnOutsideClick onClose={onClose}>
    <header>
      <h2>Keyboard shortcuts</h2>
      <IconButton icon={X} label="Close" onClick={onClose} />
    </header>
    <ShortcutTable />
  </Modal>
);
