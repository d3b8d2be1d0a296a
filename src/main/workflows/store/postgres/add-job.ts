// Adding a job is plain SQL, so that it can share a transaction, and needs none of the queue's code.
import pg from 'pg';
import type { Query } from './connections.ts';

export const taskFor = (machine: string): string => `run on ${machine}`;

export async function addJob(query: Query, schema: string, runId: string, machine: string, afterMs = 0): Promise<void> {
  const sql = `SELECT FROM ${pg.escapeIdentifier(schema)}.add_job($1, $2, run_at => now() + $3 * interval '1 millisecond')`;
  await query(sql, [taskFor(machine), JSON.stringify({ runId }), afterMs]);
}
