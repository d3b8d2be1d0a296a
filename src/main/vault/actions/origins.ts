// Where a recurring action was handed off from, for when a person ticks it before its run has ended.
import fs from 'node:fs';
import path from 'node:path';
import { ActionLine } from '../../../shared/vault/line.ts';
import type { Destination } from '../../../shared/vault/line-edits.ts';
import type { SpecialState } from '../../../shared/vault/lists.ts';
import { findListTag } from '../../../shared/vault/lists.ts';
import { readConfigFile } from '../../platform/config/config.ts';
import { writeAtomically } from '../../platform/files/atomic-file.ts';
import type { ListFile, Task } from '../catalog/action-list.ts';
import type { VaultView } from '../catalog/view.ts';
import type { VaultEdit } from '../write/store.ts';

/** Where a handed-off action came from. */
export interface HandOffOrigin {
  /** As `contexts/@phone.md`, or `inbox.md`. */
  list: string;
  /** The tag that `@waiting` replaced, or null if the line had none. */
  contextTag: string | null;
  /** The state that a heading of that list gave it, if one did. */
  section?: SpecialState;
}

const originFile = ({ stateFolder }: VaultEdit, runId: string) =>
  path.join(stateFolder, 'origins', `${encodeURIComponent(runId)}.json`);

export const saveOrigin = (edit: VaultEdit, runId: string, origin: HandOffOrigin): Promise<void> =>
  writeAtomically(originFile(edit, runId), JSON.stringify(origin));

export const readOrigin = (edit: VaultEdit, runId: string) =>
  readConfigFile(originFile(edit, runId)) as HandOffOrigin | undefined;

export const deleteOrigin = (edit: VaultEdit, runId: string): void =>
  fs.rmSync(originFile(edit, runId), { force: true });

/** The inbox stands in for a list that is gone or unknown. */
export function findOriginList({ lists }: VaultView, origin?: HandOffOrigin): Destination<ListFile> {
  const list = origin && lists.findByPath(origin.list);
  return list ? { ...list, section: origin.section } : lists.inbox;
}

export const findOwnListTag = (view: VaultView, task: Task): string | null =>
  findListTag(task.parts(view.isProject).contexts, task.list.file, view);

/** The line with the context tag that it had before it was handed off. */
export function restoreContextTag(view: VaultView, task: Task, origin?: HandOffOrigin): ActionLine {
  const tag = findOwnListTag(view, task);
  // With no record of the old tag, only the one that the hand-off wrote is taken away.
  const oldTag = origin ? origin.contextTag : tag === '@waiting' ? null : tag;
  return new ActionLine(task.body, view).replaceTag('context', tag, oldTag);
}
