import { createContext, use } from 'react';
import { type CommandId, keyCaps } from '../../../shared/commands.ts';
import { IS_MAC } from './modifier.ts';

export interface CommandInfo {
  title: string;
  /** The key to show, if it has one. */
  key?: string;
  isInMenus: boolean;
  /** In a menu, it has a line above it. */
  startsGroup: boolean;
}

/** The app's commands, in the order of its menus. Controls read their titles and keys from this. */
export const CommandCatalog = createContext<ReadonlyMap<CommandId, CommandInfo>>(new Map());

/** The attributes that tell a control's key, to the pointer and to a screen reader. */
export function getKeyHints(command: CommandInfo | undefined, title = command?.title) {
  const key = command?.key;
  if (!key) return { title };
  const isChord = key.includes(' ');
  return {
    title: `${title} (${keyCaps(key, IS_MAC).join(isChord ? ' then ' : IS_MAC ? '' : '+')})`,
    'aria-keyshortcuts': isChord ? undefined : key.replace('Mod', IS_MAC ? 'Meta' : 'Control'),
  };
}

export function useCommandInfo(id: CommandId | undefined): CommandInfo | undefined {
  const catalog = use(CommandCatalog);
  return id && catalog.get(id);
}
