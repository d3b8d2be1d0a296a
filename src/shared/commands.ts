// Every command of the interface, with its keys. The key handler, menus, tooltips, palette and shortcut sheet read this.

export interface Command {
  title: string;
  scope: Scope;
  /** `Mod` is Cmd or Ctrl, and a space parts the two keys of a chord. The first is the one that is shown. */
  keys: readonly string[];
  /** Moves the focus or closes something, so the palette and menus leave it out. */
  keyOnly?: boolean;
  /** A text field has its own use for the key. */
  notInText?: boolean;
}

type CommandRow = [title: string, keys?: string[], traits?: Pick<Command, 'keyOnly' | 'notInText'>];

const keyOnly = { keyOnly: true };
const notInText = { notInText: true };

// Where two commands on offer share a key, the earlier one gets it.
const BY_SCOPE = {
  Dialog: {
    submit: ['Submit', ['Mod+Enter'], keyOnly],
  },
  Inbox: {
    clarifyAction: ['Make it an action', ['1']],
    clarifyProject: ['Make it a project', ['2']],
    clarifyWaiting: ['Wait for it', ['3']],
    clarifyDefer: ['Defer it', ['4']],
    clarifySomeday: ['Keep it for someday', ['5']],
    clarifyHandOff: ['Hand it off', ['6']],
  },
  Lists: {
    next: ['Next row', ['J', 'ArrowDown'], keyOnly],
    previous: ['Previous row', ['K', 'ArrowUp'], keyOnly],
    first: ['First row', ['Home'], keyOnly],
    last: ['Last row', ['End'], keyOnly],
    open: ['Open', ['Enter']],
    edit: ['Edit', ['Enter']],
    complete: ['Complete', ['E']],
    reopen: ['Reopen'],
    handOff: ['Hand off', ['H']],
    recall: ['Recall'],
    due: ['Set due date', ['D']],
    defer: ['Defer', ['S']],
    priority: ['Set priority', ['!']],
    rec: ['Set repeat'],
    context: ['Move to context', ['M']],
    project: ['Set project', ['P']],
    waiting: ['Move to Waiting', ['W']],
    someday: ['Move to Someday'],
    makeNext: ['Make next'],
    followUp: ['Follow up'],
    inspect: ['Show details', ['Space']],
    openFile: ['Open file', ['O']],
    copyLink: ['Copy link'],
    delete: ['Delete', ['Delete', 'Backspace']],
    select: ['Select', ['X'], keyOnly],
    selectDown: ['Select downwards', ['Shift+ArrowDown', 'Shift+J'], keyOnly],
    selectUp: ['Select upwards', ['Shift+ArrowUp', 'Shift+K'], keyOnly],
    selectAll: ['Select all', ['Mod+A'], notInText],
    deselect: ['Clear the selection', ['Escape'], keyOnly],
  },
  Project: {
    newProject: ['New project'],
    projectBrief: ['Project brief'],
    completeProject: ['Complete project'],
    incubateProject: ['Move project to the incubator'],
    descopeProject: ['Descope project'],
    activateProject: ['Make project active'],
  },
  Approval: {
    approve: ['Approve', ['Mod+Enter']],
    requestChanges: ['Request changes', ['R']],
    reject: ['Reject'],
    comment: ['Comment', ['N']],
    previousFile: ['Previous file', ['[']],
    nextFile: ['Next file', [']']],
  },
  Review: {
    markReviewed: ['Mark reviewed', ['Mod+Enter']],
    previousItem: ['Previous project or step', ['[']],
    nextItem: ['Skip to the next', [']']],
  },
  Run: {
    logTab: ['Show the log', ['1']],
    changesTab: ['Show the changes', ['2']],
    filesTab: ['Show the files', ['3']],
    reportTab: ['Show the report', ['4']],
    previousStep: ['Previous step', ['ArrowLeft'], keyOnly],
    nextStep: ['Next step', ['ArrowRight'], keyOnly],
    followLog: ['Follow the log', ['F']],
    searchLog: ['Search the log', ['Mod+F']],
    cancelRun: ['Cancel the run', ['Mod+.']],
  },
  Anywhere: {
    palette: ['Search and commands', ['Mod+K']],
    capture: ['Capture', ['C']],
    filter: ['Filter', ['/']],
    undo: ['Undo', ['Mod+Z'], notInText],
    redo: ['Redo', ['Mod+Shift+Z'], notInText],
    settings: ['Settings', ['Mod+,']],
    sidebar: ['Show or hide the sidebar', ['Mod+\\']],
    shortcuts: ['Keyboard shortcuts', ['?']],
    nextPane: ['Next pane', ['F6'], keyOnly],
    close: ['Close', ['Escape'], keyOnly],
    back: ['Back', ['Escape'], keyOnly],
  },
  'Go to': {
    goToday: ['Today', ['G T']],
    goInbox: ['Inbox', ['G I']],
    goApprovals: ['Approvals', ['G Y']],
    goActions: ['Actions', ['G A']],
    goWaiting: ['Waiting', ['G W']],
    goProjects: ['Projects', ['G P']],
    goReview: ['Review', ['G V']],
    goRuns: ['Runs', ['G R']],
    goWorkflows: ['Workflows', ['G F']],
    goBriefs: ['Briefs', ['G B']],
    goProblems: ['Problems'],
  },
} satisfies Record<string, Record<string, CommandRow>>;

type Scope = keyof typeof BY_SCOPE;
export type CommandId = { [Name in Scope]: keyof (typeof BY_SCOPE)[Name] }[Scope];

export const COMMANDS = Object.fromEntries(
  Object.entries(BY_SCOPE).flatMap(([scope, entries]) =>
    Object.entries<CommandRow>(entries).map(([id, [title, keys = [], traits]]) => [
      id,
      { title, scope, keys, ...traits },
    ]),
  ),
) as Record<string, Command> as Record<CommandId, Command>;

export const COMMAND_IDS = Object.keys(COMMANDS) as CommandId[];

const SIGNS: Record<string, string> = { ArrowLeft: '←', ArrowRight: '→', ArrowDown: '↓', ArrowUp: '↑', Escape: 'Esc' };
const MAC_SIGNS: Record<string, string> = { ...SIGNS, Mod: '⌘', Shift: '⇧', Enter: '↩', Delete: '⌫', Backspace: '⌫' };

/** The caps to press, as a keyboard labels them. */
export const keyCaps = (key: string, isMac: boolean): string[] =>
  key.split(/[+ ]/).map((cap) => (isMac ? MAC_SIGNS[cap] : cap === 'Mod' ? 'Ctrl' : SIGNS[cap]) ?? cap);

/** Whether the key types a character, which is the kind that can be turned off. */
export const isSingleKey = (key: string): boolean => /^(Shift\+|G )?.$/.test(key);
