import type { OutputOf } from '../../../shared/operations/index.ts';
import type { MirroredProject } from '../../../shared/vault/project.ts';
import type { Step } from '../../../shared/vault/step-inputs.ts';
import type { KeyedAction } from '../../../shared/vault/steps.ts';

type Mirror = OutputOf<'mirror_vault'>;

export type ActionItem = KeyedAction & {
  kind: 'action';
  /** It has been ticked, and keeps its row only for a moment. */
  leaving?: boolean;
};

export type EditStep = Step & {
  /** Of a step that names an open action: its row, as the person saw it. */
  row?: ActionItem;
};

export const targetRow = (row: ActionItem) => ({ id: row.id, row });

export const targetProject = ({ filename, path }: ProjectItem) => ({ filename, path });

export type ProjectItem = MirroredProject & { kind: 'project'; key: string };
export type GoalItem = Mirror['goals'][number] & { kind: 'goal'; key: string };

export interface VaultSnapshot extends Omit<Mirror, 'lists' | 'shelves' | 'goals'> {
  /** The open ones, inbox included, in the order of their files. */
  actions: ActionItem[];
  projects: ProjectItem[];
  goals: GoalItem[];
}
