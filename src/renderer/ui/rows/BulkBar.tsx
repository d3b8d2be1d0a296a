import { X } from 'lucide-react';
import type { CommandId } from '../../../shared/commands.ts';
import { type CommandHandlers, runHandler } from '../commands/bindings.ts';
import { Button, IconButton } from '../controls/Button.tsx';
import { CommandMenuButton } from '../overlays/Menu.tsx';

/** The commands that get a button, with its short name. The rest are in the menu. */
export type BulkButtons = { [Id in CommandId]?: string };

interface BulkBarProps {
  count: number;
  buttons: BulkButtons;
  handlers: CommandHandlers;
  onClear(): void;
}

export const BulkBar = ({ count, buttons, handlers, onClear }: BulkBarProps) => (
  <div className="bulk-bar" role="toolbar" aria-label="Selection">
    <strong role="status">{count.toLocaleString('en')} selected</strong>
    {(Object.keys(buttons) as CommandId[]).map(
      (id) =>
        handlers[id] && (
          <Button key={id} variant="quiet" keyHint={id} onClick={() => runHandler(handlers[id])}>
            {buttons[id]}
          </Button>
        ),
    )}
    <CommandMenuButton handlers={handlers} />
    <IconButton icon={X} label="Clear the selection" onClick={onClear} />
  </div>
);
