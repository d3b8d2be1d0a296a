// Adding a job is plain SQL, so that it can share a transaction, and needs none of the queue's code.

import { loadPg } from '../../../platform/system/heavy-packages.ts';
import type { SqlQuery } from './connections.ts';

export const getTaskName = (machine: string): string => `run on ${machine}`;

export async function addJob(
  query: SqlQuery,
  schema: string,
  runId: string,
  machine: string,
  afterMs = 0,
): Promise<void> {
  const { escapeIdentifier } = await loadPg();
  const sql = `SELECT FROM ${escapeIdentifier(schema)}.add_job($1, $2, run_at => now() + $3 * interval '1 millisecond')`;
  await query(sql, [getTaskName(machine), JSON.stringify({ runId }), afterMs]);
}
