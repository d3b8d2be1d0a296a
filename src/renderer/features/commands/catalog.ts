import { COMMAND_IDS, COMMANDS, type CommandId } from '../../../shared/commands.ts';
import { desktop } from '../../data/transport/connection.ts';
import type { CommandInfo } from '../../ui/commands/catalog.ts';

const MENU_GROUP_STARTS: CommandId[] = ['due', 'inspect', 'delete', 'completeProject'];

/** A browser cannot open a file of this machine. */
export const commandTitle = (id: CommandId): string =>
  id === 'openFile' && !desktop ? 'Copy path' : COMMANDS[id].title;

export const COMMAND_CATALOG: ReadonlyMap<CommandId, CommandInfo> = new Map(
  COMMAND_IDS.map((id) => {
    const { keys, keyOnly, scope } = COMMANDS[id];
    // The inbox's own commands have a bar instead.
    const isInMenus = !keyOnly && scope !== 'Inbox';
    return [id, { title: commandTitle(id), key: keys[0], isInMenus, startsGroup: MENU_GROUP_STARTS.includes(id) }];
  }),
);
