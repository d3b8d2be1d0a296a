// The native menus, made from the commands of the page.
import type { MenuItemConstructorOptions } from 'electron';
import { COMMAND_IDS, COMMANDS, type Command, type CommandId } from '../../shared/commands.ts';
import { links } from '../../shared/links.ts';
import { toAccelerator } from './os/global-shortcut.ts';

type MenuItem = MenuItemConstructorOptions;

interface MenuActions {
  runCommand(id: CommandId): void;
  open(link: string): void;
  quit(): void;
}

const SEPARATOR: MenuItem = { type: 'separator' };

/** These commands open a link, which works even if the window is closed. */
const COMMAND_LINKS: Partial<Record<CommandId, string>> = {
  goToday: links.today(),
  goInbox: links.inbox(),
  goApprovals: links.approvals(),
  goActions: links.actions(),
  goWaiting: links.waiting(),
  goProjects: links.projects(),
  goReview: links.review(),
  goRuns: links.runs(),
  goWorkflows: links.workflows(),
  goBriefs: links.briefs(),
  goProblems: links.problems(),
  settings: links.settings(),
};

export function buildMenuTemplate({ runCommand, open, quit }: MenuActions, isMac: boolean): MenuItem[] {
  function item(id: CommandId): MenuItem {
    // A key without a modifier would also be intercepted while the user types in a text field.
    const key = COMMANDS[id].keys.find((candidate) => candidate.startsWith('Mod+'));
    const link = COMMAND_LINKS[id];
    return {
      label: COMMANDS[id].title,
      accelerator: key && toAccelerator(key),
      // The page handles its own keys.
      registerAccelerator: false,
      click: () => (link ? open(link) : runCommand(id)),
    };
  }
  const itemsInScope = (scope: Command['scope'], ...excluded: CommandId[]) =>
    COMMAND_IDS.filter((id) => COMMANDS[id].scope === scope && !COMMANDS[id].keyOnly && !excluded.includes(id)).map(
      item,
    );
  const roles = (...names: MenuItem['role'][]) => names.map((role) => ({ role }));

  const about = { label: 'About Tarmac', click: () => open(links.settings('about')) };
  const quitItem = { label: 'Quit Tarmac', accelerator: 'CommandOrControl+Q', click: quit };
  const fileMenu = [
    item('capture'),
    item('newProject'),
    SEPARATOR,
    item('openFile'),
    item('copyLink'),
    SEPARATOR,
    ...roles('close'),
  ];
  const appMenu = [
    about,
    SEPARATOR,
    item('settings'),
    SEPARATOR,
    ...roles('services', 'hide', 'hideOthers', 'unhide'),
    SEPARATOR,
    quitItem,
  ];
  const zoom = roles('resetZoom', 'zoomIn', 'zoomOut');

  return [
    ...(isMac ? [{ label: 'Tarmac', submenu: appMenu }] : []),
    { label: 'File', submenu: isMac ? fileMenu : [...fileMenu, SEPARATOR, item('settings'), quitItem] },
    {
      label: 'Edit',
      submenu: [item('undo'), item('redo'), SEPARATOR, ...roles('cut', 'copy', 'paste'), item('selectAll')],
    },
    {
      label: 'View',
      submenu: [
        item('palette'),
        item('filter'),
        item('sidebar'),
        SEPARATOR,
        ...zoom,
        SEPARATOR,
        ...roles('togglefullscreen', 'reload'),
      ],
    },
    { label: 'Go', submenu: itemsInScope('Go to') },
    { label: 'Action', submenu: itemsInScope('Lists', 'open', 'openFile', 'copyLink', 'selectAll') },
    { label: 'Project', submenu: itemsInScope('Project', 'newProject') },
    { role: 'windowMenu' },
    { role: 'help', submenu: isMac ? [item('shortcuts')] : [item('shortcuts'), about] },
  ];
}
