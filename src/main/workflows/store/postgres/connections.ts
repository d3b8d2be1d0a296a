// A pool for single queries, and sessions that hold advisory locks for as long as their process answers.

import pLimit from 'p-limit';
import type pg from 'pg';
import { messageOf, TarmacError } from '../../../../shared/errors.ts';
import { digest } from '../../../platform/files/digest.ts';
import { errnoOf } from '../../../platform/files/read.ts';
import { loadPg } from '../../../platform/system/heavy-packages.ts';

/** The server ends a session that is silent for this long, as a frozen process's or one behind a cut cable is. */
const IDLE_SESSION_TIMEOUT_MS = 15_000;
const PING_MS = 2000;
/** For a session that is kept while nothing runs. */
export const IDLE_PING_MS = 6000;
/** With one more ping, this is shorter than the silence, so a process stops its nodes before another can take its run. */
const PING_TIMEOUT_MS = 10_000;

export type SqlQuery = <Row extends object>(text: string, values?: unknown[]) => Promise<Row[]>;

export interface PostgresConnection {
  query: SqlQuery;
  transaction<T>(work: (query: SqlQuery) => Promise<T>): Promise<T>;
}

export interface PostgresSession extends PostgresConnection {
  lost: AbortSignal;
  /** Frees its locks. */
  end(): Promise<void>;
}

export const advisoryKey = (name: string): string => BigInt.asIntN(64, BigInt(`0x${digest(name)}`)).toString();

// A connection that breaks emits an error, which would end the process. Its next query reports it instead.
const ignore = () => {};

/** The URL may hold a password, so no message repeats it. */
function throwUnavailable(error: unknown): never {
  if (error instanceof TarmacError) throw error;
  throw new TarmacError('unavailable', `The Postgres store could not be used: ${messageOf(error) || errnoOf(error)}`);
}

/** By default an unused connection is closed before the server would end it as a silent session. */
export const openPool = async (
  url: string,
  max: number,
  keepIdleMs = IDLE_SESSION_TIMEOUT_MS - 5000,
): Promise<pg.Pool> =>
  new (await loadPg()).Pool({
    connectionString: url,
    max,
    connectionTimeoutMillis: 15_000,
    idleTimeoutMillis: keepIdleMs,
    query_timeout: 60_000,
    keepAlive: true,
    application_name: 'tarmac',
  })
    .on('error', ignore)
    .on('connect', (client) => client.on('error', ignore));

const createQuery =
  (client: Pick<pg.Pool, 'query'>): SqlQuery =>
  async (text, values) => {
    try {
      return (await client.query(text, values)).rows;
    } catch (error) {
      return throwUnavailable(error);
    }
  };

async function inTransaction<T>(query: SqlQuery, work: (query: SqlQuery) => Promise<T>): Promise<T> {
  await query('BEGIN');
  try {
    const result = await work(query);
    await query('COMMIT');
    return result;
  } catch (error) {
    await query('ROLLBACK').catch(ignore);
    throw error;
  }
}

const connect = async (pool: pg.Pool): Promise<pg.PoolClient> => {
  try {
    return await pool.connect();
  } catch (error) {
    return throwUnavailable(error);
  }
};

export const fromPool = (pool: pg.Pool): PostgresConnection => ({
  query: createQuery(pool),
  async transaction(work) {
    const client = await connect(pool);
    let broken = false;
    try {
      return await inTransaction(createQuery(client), work);
    } catch (error) {
      broken = error instanceof TarmacError && error.code === 'unavailable';
      throw error;
    } finally {
      client.release(broken);
    }
  },
});

export async function openSession(pool: pg.Pool, pingMs = PING_MS): Promise<PostgresSession> {
  const client = await connect(pool);
  const lost = new AbortController();
  const queue = pLimit(1);
  let isClosed = false;
  let unansweredMs = 0;

  function close(broken: boolean): void {
    if (isClosed) return;
    isClosed = true;
    clearInterval(pinging);
    client.off('error', markLost).release(broken);
  }
  function markLost(): void {
    close(true);
    lost.abort();
  }
  /** A connection does one thing at a time. */
  function enqueue<T>(work: (query: SqlQuery) => Promise<T>): Promise<T> {
    return queue(() => {
      if (isClosed) throw new TarmacError('unavailable', 'The connection to the Postgres store was lost');
      return work((text, values) => createQuery(client)<never>(text, values).finally(resetTimeout));
    });
  }
  function resetTimeout(): void {
    unansweredMs = 0;
  }
  const runSql = (sql: string) => enqueue((query) => query(sql));
  const pinging = setInterval(() => {
    unansweredMs += pingMs;
    if (unansweredMs > PING_TIMEOUT_MS) markLost();
    else runSql('SELECT').catch(ignore);
  }, pingMs).unref();
  client.on('error', markLost);

  const session: PostgresSession = {
    lost: lost.signal,
    query: (text, values) => enqueue((query) => query(text, values)),
    transaction: (work) => enqueue((query) => inTransaction(query, work)),
    end: () => runSql('SELECT pg_advisory_unlock_all()').then(() => close(false), markLost),
  };
  await session
    .query(
      `SET idle_session_timeout = ${IDLE_SESSION_TIMEOUT_MS}; SET idle_in_transaction_session_timeout = ${IDLE_SESSION_TIMEOUT_MS}`,
    )
    .catch((error) => {
      markLost();
      throw error;
    });
  return session;
}
