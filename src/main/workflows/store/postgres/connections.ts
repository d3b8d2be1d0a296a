// A pool for single queries, and sessions that hold advisory locks for as long as their process can be heard.

import pLimit from 'p-limit';
import type pg from 'pg';
import { messageOf, TarmacError } from '../../../../shared/errors.ts';
import { digest } from '../../../platform/files/digest.ts';
import { errnoOf } from '../../../platform/files/read.ts';
import { loadPg } from '../../../platform/system/heavy-packages.ts';

/** The server ends a session that is silent for this long, as a frozen process's or one behind a cut cable is. */
const SILENCE_MS = 15_000;
const PING_MS = 2000;
/** For a session that is kept while nothing runs. */
export const IDLE_PING_MS = 6000;
/** With one more ping, this is shorter than the silence, so a process stops its nodes before another can take its run. */
const UNANSWERED_MS = 10_000;

export type Query = <Row extends object>(text: string, values?: unknown[]) => Promise<Row[]>;

export interface Connection {
  query: Query;
  transaction<T>(work: (query: Query) => Promise<T>): Promise<T>;
}

export interface Session extends Connection {
  lost: AbortSignal;
  /** Frees its locks. */
  end(): Promise<void>;
}

export const advisoryKey = (name: string): string => BigInt.asIntN(64, BigInt(`0x${digest(name)}`)).toString();

// A connection that breaks emits an error, which would end the process. Its next query reports it instead.
const ignore = () => {};

/** The URL may hold a password, so no message repeats it. */
function explained(error: unknown): never {
  if (error instanceof TarmacError) throw error;
  throw new TarmacError('unavailable', `The Postgres store could not be used: ${messageOf(error) || errnoOf(error)}`);
}

/** By default an unused connection is closed before the server would end it as a silent session. */
export const openPool = async (url: string, max: number, keepIdleMs = SILENCE_MS - 5000): Promise<pg.Pool> =>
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

const queryOn =
  (client: Pick<pg.Pool, 'query'>): Query =>
  async (text, values) => {
    try {
      return (await client.query(text, values)).rows;
    } catch (error) {
      return explained(error);
    }
  };

async function inTransaction<T>(query: Query, work: (query: Query) => Promise<T>): Promise<T> {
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
    return explained(error);
  }
};

export const pooled = (pool: pg.Pool): Connection => ({
  query: queryOn(pool),
  async transaction(work) {
    const client = await connect(pool);
    let broken = false;
    try {
      return await inTransaction(queryOn(client), work);
    } catch (error) {
      broken = error instanceof TarmacError && error.code === 'unavailable';
      throw error;
    } finally {
      client.release(broken);
    }
  },
});

export async function openSession(pool: pg.Pool, pingMs = PING_MS): Promise<Session> {
  const client = await connect(pool);
  const lost = new AbortController();
  const next = pLimit(1);
  let over = false;
  let unansweredMs = 0;

  function leave(broken: boolean): void {
    if (over) return;
    over = true;
    clearInterval(pinging);
    client.off('error', lose).release(broken);
  }
  function lose(): void {
    leave(true);
    lost.abort();
  }
  /** A connection does one thing at a time. */
  function inTurn<T>(work: (query: Query) => Promise<T>): Promise<T> {
    return next(() => {
      if (over) throw new TarmacError('unavailable', 'The connection to the Postgres store was lost');
      return work((text, values) => queryOn(client)<never>(text, values).finally(heard));
    });
  }
  function heard(): void {
    unansweredMs = 0;
  }
  const ask = (sql: string) => inTurn((query) => query(sql));
  const pinging = setInterval(() => {
    unansweredMs += pingMs;
    if (unansweredMs > UNANSWERED_MS) lose();
    else ask('SELECT').catch(ignore);
  }, pingMs).unref();
  client.on('error', lose);

  const session: Session = {
    lost: lost.signal,
    query: (text, values) => inTurn((query) => query(text, values)),
    transaction: (work) => inTurn((query) => inTransaction(query, work)),
    end: () => ask('SELECT pg_advisory_unlock_all()').then(() => leave(false), lose),
  };
  await session
    .query(`SET idle_session_timeout = ${SILENCE_MS}; SET idle_in_transaction_session_timeout = ${SILENCE_MS}`)
    .catch((error) => {
      lose();
      throw error;
    });
  return session;
}
