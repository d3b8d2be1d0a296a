// A feature's folder below coderef/working.

import { TarmacError } from '../../../../../shared/errors.ts';
import { asText, getField } from '../../../data/untyped.ts';
import { FEATURES_FOLDER } from '../../../project/folders.ts';
import { readJson } from '../../../project/json-file.ts';
import { MAX_FILE_BYTES, type ProjectDirectory, shortenForMessage } from '../../../project/project-directory.ts';

export const getFeaturePath = (feature: string, name: 'context' | 'analysis' | 'plan'): string =>
  `${FEATURES_FOLDER}/${feature}/${name}.json`;

export const getWorkorderId = (feature: string, context: unknown): string =>
  asText(getField(context, '_metadata', 'workorder_id')) ??
  asText(getField(context, 'workorder_id')) ??
  `WO-${feature.toUpperCase()}-001`;

export function readPlan(project: ProjectDirectory, file: string): unknown {
  const plan = readJson(project, file, MAX_FILE_BYTES);
  if (plan) return plan.value;
  throw new TarmacError(
    'not_found',
    `Plan ${shortenForMessage(file)} not found`,
    'Check the path, or draft one with create_plan.',
  );
}
