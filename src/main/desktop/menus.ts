// The native menus, made from the commands of the page.
import type { MenuItemConstructorOptions } from 'electron';
import { COMMAND_IDS, COMMANDS, type Command, type CommandId } from '../../shared/commands.ts';
import { links } from '../../shared/links.ts';
import { acceleratorOf } from './shortcut.ts';

type Item = MenuItemConstructorOptions;

interface MenuActions {
  carryOut(id: CommandId): void;
  open(link: string): void;
  quit(): void;
}

const LINE: Item = { type: 'separator' };

/** These go by their link, which works even if the window is closed. */
const PLACES: Partial<Record<CommandId, string>> = {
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

export function menuTemplate({ carryOut, open, quit }: MenuActions, isMac: boolean): Item[] {
  function item(id: CommandId): Item {
    // A plain key would be taken from text fields too.
    const key = COMMANDS[id].keys.find((one) => one.startsWith('Mod+'));
    const link = PLACES[id];
    return {
      label: COMMANDS[id].title,
      accelerator: key && acceleratorOf(key),
      // The page handles its own keys.
      registerAccelerator: false,
      click: () => (link ? open(link) : carryOut(id)),
    };
  }
  const allOf = (scope: Command['scope'], ...but: CommandId[]) =>
    COMMAND_IDS.filter((id) => COMMANDS[id].scope === scope && !COMMANDS[id].keyOnly && !but.includes(id)).map(item);
  const roles = (...names: Item['role'][]) => names.map((role) => ({ role }));

  const about = { label: 'About Tarmac', click: () => open(links.settings('about')) };
  const quitting = { label: 'Quit Tarmac', accelerator: 'CommandOrControl+Q', click: quit };
  const file = [item('capture'), item('newProject'), LINE, item('openFile'), item('copyLink'), LINE, ...roles('close')];
  const own = [
    about,
    LINE,
    item('settings'),
    LINE,
    ...roles('services', 'hide', 'hideOthers', 'unhide'),
    LINE,
    quitting,
  ];
  const zoom = roles('resetZoom', 'zoomIn', 'zoomOut');

  return [
    ...(isMac ? [{ label: 'Tarmac', submenu: own }] : []),
    { label: 'File', submenu: isMac ? file : [...file, LINE, item('settings'), quitting] },
    { label: 'Edit', submenu: [item('undo'), item('redo'), LINE, ...roles('cut', 'copy', 'paste'), item('selectAll')] },
    {
      label: 'View',
      submenu: [
        item('palette'),
        item('filter'),
        item('sidebar'),
        LINE,
        ...zoom,
        LINE,
        ...roles('togglefullscreen', 'reload'),
      ],
    },
    { label: 'Go', submenu: allOf('Go to') },
    { label: 'Action', submenu: allOf('Lists', 'open', 'openFile', 'copyLink', 'selectAll') },
    { label: 'Project', submenu: allOf('Project', 'newProject') },
    { role: 'windowMenu' },
    { role: 'help', submenu: isMac ? [item('shortcuts')] : [item('shortcuts'), about] },
  ];
}
