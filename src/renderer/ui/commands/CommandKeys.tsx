import { type CommandId, keyCaps } from '../../../shared/commands.ts';
import { useCommandInfo } from './catalog.ts';
import { IS_MAC } from './modifier.ts';

export const KeyCaps = ({ of }: { of: string }) => (
  <span className="keys">
    {keyCaps(of, IS_MAC).map((cap) => (
      <kbd key={cap}>{cap}</kbd>
    ))}
  </span>
);

/** Hidden from screen readers, so that the keys do not become part of the control's name. */
export function CommandKeys({ command }: { command: CommandId }) {
  const key = useCommandInfo(command)?.key;
  return (
    key && (
      <span className="keys" aria-hidden>
        <KeyCaps of={key} />
      </span>
    )
  );
}
