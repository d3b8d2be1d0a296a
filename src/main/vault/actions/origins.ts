// Where a recurring action was handed off from, for when a person ticks it before its run has ended.
import fs from 'node:fs';
import path from 'node:path';
import { readConfigFile } from '../../platform/config/config.ts';
import { writeAtomically } from '../../platform/files/atomic-file.ts';
import type { View } from '../catalog/view.ts';
import type { Edit } from '../store.ts';
import type { HandOffOrigin } from '../types.ts';
import type { Destination } from './placing.ts';

const fileOf = ({ stateFolder }: Edit, runId: string) =>
  path.join(stateFolder, 'origins', `${encodeURIComponent(runId)}.json`);

export const rememberOrigin = (edit: Edit, runId: string, origin: HandOffOrigin): Promise<void> =>
  writeAtomically(fileOf(edit, runId), JSON.stringify(origin));

export const recallOrigin = (edit: Edit, runId: string) =>
  readConfigFile(fileOf(edit, runId)) as HandOffOrigin | undefined;

export const forgetOrigin = (edit: Edit, runId: string): void => fs.rmSync(fileOf(edit, runId), { force: true });

/** The inbox stands in for a list that is gone or unknown. */
export function homeOf({ lists }: View, origin?: HandOffOrigin): Destination {
  const place = origin && lists.at(origin.list);
  return place ? { ...place, section: origin.section } : lists.inbox;
}
