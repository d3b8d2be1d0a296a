// A feature's folder below coderef/working.
import { TarmacError } from '../../../shared/errors.ts';
import { readJson } from '../json-file.ts';
import { fieldAt, textOf } from '../loose.ts';
import { LARGEST_FILE, type Project, quoted } from '../project.ts';

export const FEATURES = 'coderef/working';

export const featureFile = (feature: string, name: 'context' | 'analysis' | 'plan'): string =>
  `${FEATURES}/${feature}/${name}.json`;

export const workorderOf = (feature: string, context: unknown): string =>
  textOf(fieldAt(context, '_metadata', 'workorder_id')) ??
  textOf(fieldAt(context, 'workorder_id')) ??
  `WO-${feature.toUpperCase()}-001`;

export function readPlan(project: Project, file: string): unknown {
  const plan = readJson(project, file, LARGEST_FILE);
  if (plan) return plan.value;
  throw new TarmacError(
    'not_found',
    `Plan ${quoted(file)} not found`,
    'Check the path, or draft one with create_plan.',
  );
}
