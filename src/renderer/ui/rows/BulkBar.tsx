import { X } from 'lucide-react';
import type { CommandId } from '../../../shared/commands.ts';
import { carryOut, type Handlers } from '../../commands/bindings.ts';
import { keyHints } from '../../commands/Keys.tsx';
import { Button, IconButton } from '../Button.tsx';
import { commandItems, MenuButton } from '../Menu.tsx';
import './bulk-bar.css';

/** The commands that get a button, with its short name. The rest are in the menu. */
export type BulkButtons = { [Id in CommandId]?: string };

interface BulkBarProps {
  count: number;
  buttons: BulkButtons;
  handlers: Handlers;
  onClear(): void;
}

export const BulkBar = ({ count, buttons, handlers, onClear }: BulkBarProps) => (
  <div className="bulk-bar" role="toolbar" aria-label="Selection">
    <strong role="status">{count.toLocaleString('en')} selected</strong>
    {(Object.keys(buttons) as CommandId[]).map(
      (id) =>
        handlers[id] && (
          <Button key={id} look="quiet" {...keyHints(id)} onClick={() => carryOut(handlers[id])}>
            {buttons[id]}
          </Button>
        ),
    )}
    <MenuButton items={() => commandItems(handlers)} />
    <IconButton icon={X} label="Clear the selection" onClick={onClear} />
  </div>
);
