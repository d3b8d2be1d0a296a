import type { InputOf, OutputOf } from '../../shared/operations/index.ts';
import type { ConfigProblem } from '../../shared/operations/recovery.ts';
import type { Action } from '../../shared/vault/action.ts';
import type { Project } from '../../shared/vault/project.ts';
import type { Clock } from '../platform/system/clock.ts';
import type { Home } from '../platform/system/home.ts';
import type { Caller, Operation } from '../registry/index.ts';
import type { Section } from './format/sections.ts';

export interface VaultOptions {
  home: Home;
  clock: Clock;
  /** Stands in for `$EXECUTION_SYSTEM_MCP_CONFIG`. Null ignores that variable. */
  configFile?: string | null;
}

/** Where a handed-off action came from. */
export interface HandOffOrigin {
  /** As `contexts/@phone.md`, or `inbox.md`. */
  list: string;
  /** The tag that `@waiting` replaced, or null if the line had none. */
  contextTag: string | null;
  /** The state that a heading of that list gave it, if one did. */
  section?: Section;
}

export interface HandOffSubject extends HandOffOrigin {
  action: Action;
  /** The indented lines below the action, without their common indentation. Empty if there are none. */
  notes: string;
  /** `repo` is as the front matter has it. */
  project: { title: string; filename: string; body: string; repo: string | null } | null;
}

/** Each step is safe to repeat after a crash, and none is on an undo stack. */
export interface HandOffs {
  describe(id: string): Promise<HandOffSubject>;
  /** Moves the action to `@waiting.md` with a `run:` word. Fails with `conflict` if it already has one. */
  send(id: string, runId: string): Promise<void>;
  find(runId: string): Promise<Action | undefined>;
  /** Back to where it came from, or else to the inbox. Gives false if no open line names the run. */
  giveBack(runId: string, from?: HandOffOrigin): Promise<boolean>;
  /** Gives false if no open line names the run. Fails with `blocked` if it has an open sub-task. */
  complete(runId: string, from: HandOffOrigin): Promise<boolean>;
  /** Adds an action to the list that another came from, unless an open one has these words already. */
  addFollowUp(text: string, from: HandOffOrigin, projectFilename?: string): Promise<void>;
  /** Completes the open action that has these words, if there is one and it has no open sub-task. */
  completeFollowUp(text: string): Promise<void>;
}

export interface ListedDocument {
  /** Absolute. */
  path: string;
  fields: Record<string, string>;
  modifiedAt: Date;
}

export interface VaultDocument extends ListedDocument {
  /** The whole file. */
  text: string;
  body: string;
}

/** Markdown files under the execution-system folder. A path that leads outside it fails. */
export interface Documents {
  /** Creates or replaces the file in one step, and resolves to its absolute path. */
  write(relativePath: string, text: string): Promise<string>;
  /** The Markdown files in that folder and below it, by path. While none has changed, it may be the same array. */
  list(relativeFolder: string): Promise<readonly ListedDocument[]>;
  /** Also takes an absolute path inside the folder. Fails with `not_found` if there is no such file. */
  read(relativePath: string): Promise<VaultDocument>;
}

export interface ReportLink {
  /** Of the report, from the execution-system folder. */
  relativePath: string;
  text: string;
  date: string;
}

export interface MarkedAction {
  text: string;
  /** One word, written after the text, by which the action is known however it is reworded. */
  mark: string;
}

export interface ActionBatch {
  context: string;
  /** A title or a filename. */
  project: string;
  actions: MarkedAction[];
}

/** What has a date up to some day, or is waited for. */
export interface Agenda {
  /** The open actions that are waiting, or are due or deferred until that day at the latest. In action order. */
  actions: Action[];
  /** The titles of their projects, by filename. */
  titles: Map<string, string>;
  /** The active projects that are due by that day, by title. */
  dueProjects: Project[];
  inboxCount: number;
}

export interface Vault {
  /** Loaded on first use, since the briefs need none of their schemas. */
  operations(): Promise<Operation[]>;
  /** Calls `onChange` soon after a file of the vault, or the config, changes. Resolves to a way to stop. */
  watch(onChange: () => void): Promise<() => Promise<void>>;
  /** The vault's root, and the execution-system folder in it. */
  location(): Promise<{ root: string; dir: string }>;
  reviewDays(): number;
  /** A fault in the config that the vault opens in spite of. */
  configProblem(): ConfigProblem | undefined;
  handOffs: HandOffs;
  documents: Documents;
  /** What is wrong with each file of actions, or folder of them, that cannot be read at all. */
  illegibleLists(): Promise<string[]>;
  /** As `list_completed_actions`. */
  completedActions(input: InputOf<'list_completed_actions'>): Promise<OutputOf<'list_completed_actions'>>;
  agenda(until: string): Promise<Agenda>;
  /** By filename, opening no other project's file. */
  projectTitles(filenames: ReadonlySet<string>): Promise<Map<string, string>>;
  /** In one edit and in order, those whose mark no open or finished action of the project has. */
  addMissing(batch: ActionBatch, caller: Caller): Promise<{ added: number; existing: number }>;
  /** Adds a line under the project's `## Reports`, unless that report is linked already or the project is gone. */
  linkReport(projectFilename: string, link: ReportLink): Promise<void>;
}
