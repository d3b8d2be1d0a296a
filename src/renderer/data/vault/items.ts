import type { OutputOf } from '../../../shared/operations/index.ts';
import type { Step } from '../../../shared/operations/vault/screens.ts';

type Mirror = OutputOf<'mirror_vault'>;
type ItemOf<Parts extends { items?: unknown[] }[]> = NonNullable<Parts[number]['items']>[number];

export type ListedAction = ItemOf<Mirror['lists']>;

export type ActionItem = ListedAction & {
  kind: 'action';
  /** Unlike its `id`, this lasts through an edit or a move. */
  key: string;
  /** It has been ticked, and keeps its row only for a moment. */
  leaving?: boolean;
};

export type EditStep = Step & {
  /** Of a step that names an open action: its row, as the person saw it. */
  row?: ActionItem;
  /** The key of the row that the step adds, if it adds one. */
  newRowKey?: string;
};

export const targetRow = (row: ActionItem) => ({ id: row.id, row });

export type ProjectItem = ItemOf<Mirror['shelves']> & { kind: 'project'; key: string };
export type GoalItem = Mirror['goals'][number] & { kind: 'goal'; key: string };

export interface Vault extends Omit<Mirror, 'lists' | 'shelves' | 'goals'> {
  /** The open ones, inbox included, in the order of their files. */
  actions: ActionItem[];
  projects: ProjectItem[];
  goals: GoalItem[];
}
