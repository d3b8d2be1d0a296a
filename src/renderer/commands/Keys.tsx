import { COMMANDS, type CommandId, keyCaps } from '../../shared/commands.ts';
import { desktop } from '../api/connection.ts';
import './commands.css';
import { IS_MAC } from './modifier.ts';

/** A browser cannot open a file of this machine. */
export const titleOf = (id: CommandId): string => (id === 'openFile' && !desktop ? 'Copy path' : COMMANDS[id].title);

/** The attributes that tell a control's key, to the pointer and to a screen reader. */
export function keyHints(id: CommandId, title = titleOf(id)) {
  const [key] = COMMANDS[id].keys;
  if (!key) return { title };
  const isChord = key.includes(' ');
  return {
    title: `${title} (${keyCaps(key, IS_MAC).join(isChord ? ' then ' : IS_MAC ? '' : '+')})`,
    'aria-keyshortcuts': isChord ? undefined : key.replace('Mod', IS_MAC ? 'Meta' : 'Control'),
  };
}

export const KeyCaps = ({ of }: { of: string }) => (
  <span className="keys">
    {keyCaps(of, IS_MAC).map((cap) => (
      <kbd key={cap}>{cap}</kbd>
    ))}
  </span>
);

/** For the eye only: beside a control's name, which it should not become part of. */
export function Keys({ command }: { command: CommandId }) {
  const [key] = COMMANDS[command].keys;
  return (
    key && (
      <span className="keys" aria-hidden>
        <KeyCaps of={key} />
      </span>
    )
  );
}
