import { TarmacError } from '../../../shared/errors.ts';
import type { Runs } from '../../runs/index.ts';

/** As much of an id as the names of a run's branch and report end in. */
const SHORTEST_ENDING = 6;

/** The id that ends in what was typed. If none does, that is left for the operation to refuse. */
export async function runNamed(runs: Runs, typed: string): Promise<string> {
  if (typed.length < SHORTEST_ENDING || (await runs.record(typed))) return typed;
  const ending = typed.toUpperCase();
  const ids = (await runs.engine.list()).map(({ id }) => id).filter((id) => id.endsWith(ending));
  if (ids.length > 1) throw new TarmacError('conflict', `Several runs end in '${typed}': ${ids.join(', ')}`);
  return ids[0] ?? typed;
}
