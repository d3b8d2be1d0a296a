// Who is at work on the store. Presence is a shared advisory lock, so it ends with the process or its connection.
import { setTimeout as sleep } from 'node:timers/promises';
import { untilAborted } from '../../../platform/async/until-aborted.ts';
import type { Presence } from '../contract/contract.ts';
import { advisoryKey, type PostgresSession, type SqlQuery } from './connections.ts';

const RETRY_MS = 1000;

export const presenceName = ({ role, machine }: Presence): string => `${role} ${machine}`;

/** Advisory locks belong to the database, and each schema holds a store of its own. */
const KEY = 'hashtextextended(current_schema(), $1)';

export async function isPresent(query: SqlQuery, name: string): Promise<boolean> {
  const sql = `SELECT FROM pg_locks WHERE locktype = 'advisory' AND objsubid = 1 AND granted
    AND database = (SELECT oid FROM pg_database WHERE datname = current_database())
    AND (classid::bigint << 32 | objid::bigint) = ${KEY} LIMIT 1`;
  return (await query(sql, [advisoryKey(name)])).length > 0;
}

/** Holds a lock for each of `names` until `signal` aborts, and takes them again after each lost connection. */
export async function maintainPresence(
  open: () => Promise<PostgresSession>,
  names: string[],
  signal: AbortSignal,
  onArrival?: () => Promise<unknown>,
): Promise<void> {
  while (!signal.aborted) {
    const session = await open().catch(() => undefined);
    try {
      if (session) {
        for (const name of names) await session.query(`SELECT pg_advisory_lock_shared(${KEY})`, [advisoryKey(name)]);
        await onArrival?.();
        await untilAborted(session.lost, signal);
      }
      await sleep(RETRY_MS, undefined, { signal });
    } catch {
      // Either it is time to leave, or the connection is gone and is made again.
      await sleep(RETRY_MS, undefined, { signal }).catch(() => {});
    } finally {
      await session?.end();
    }
  }
}
