import os from 'node:os';
import pg from 'pg';
import { messageOf, TarmacError } from '../../../shared/errors.ts';
import { LIVE_STATUSES, type RunEvent } from '../../../shared/run/events.ts';
import { digest } from '../../platform/digest.ts';
import { errnoOf } from '../../platform/files.ts';
import { FolderLocked, firstHead, headAfter, lockedFolder, type RunStore } from './contract.ts';
import { migrate } from './postgres-migrations.ts';
import { type EventRow, eventOf, eventRow, HEAD_COLUMNS, type HeadRow, HOLDS_FOLDER, headOf } from './rows.ts';

const advisoryKey = (name: string) => BigInt.asIntN(64, BigInt(`0x${digest(name)}`)).toString();

// A connection that breaks emits an error, which would end the process. Its next query reports it instead.
const ignore = () => {};

export async function openPostgresStore(url: string): Promise<RunStore> {
  const settings = {
    connectionString: url,
    connectionTimeoutMillis: 15_000,
    keepAlive: true,
    application_name: 'tarmac',
  };
  const pool = new pg.Pool({ ...settings, max: 4 })
    .on('error', ignore)
    .on('connect', (client) => client.on('error', ignore));
  // Two machines may each have a folder of the same path.
  const host = os.hostname();

  async function transaction<T>(work: (client: pg.ClientBase) => Promise<T>): Promise<T> {
    const client = await pool.connect();
    try {
      await client.query('BEGIN');
      const result = await work(client);
      await client.query('COMMIT');
      return result;
    } catch (error) {
      await client.query('ROLLBACK').catch(ignore);
      throw error;
    } finally {
      client.release();
    }
  }

  async function holderOf(
    client: Pick<pg.Pool, 'query'>,
    machine: string,
    folder: string,
  ): Promise<string | undefined> {
    const query = `SELECT id FROM workflow_runs WHERE host = $1 AND folder = $2 AND ${HOLDS_FOLDER}`;
    return (await client.query<{ id: string }>(query, [machine, folder])).rows[0]?.id;
  }

  async function append(client: pg.ClientBase, runId: string, events: readonly RunEvent[]): Promise<boolean> {
    const select = `SELECT ${HEAD_COLUMNS}, host FROM workflow_runs WHERE id = $1 FOR UPDATE`;
    const [row] = (await client.query<HeadRow & { host: string }>(select, [runId])).rows;
    if (!row || row.seq + 1 !== events[0]?.seq) return false;
    const head = headAfter(headOf(row), events);
    if (row.folder !== null && LIVE_STATUSES.includes(head.status) && !LIVE_STATUSES.includes(row.status)) {
      // Takers wait for each other here, so that the loser learns who won instead of breaking the unique index.
      await client.query('SELECT pg_advisory_xact_lock($1)', [advisoryKey(`${row.host}:${row.folder}`)]);
      const holder = await holderOf(client, row.host, row.folder);
      if (holder) throw new FolderLocked(row.folder, holder);
    }
    const update = 'UPDATE workflow_runs SET seq = $2, status = $3, status_at = $4, unsettled = $5 WHERE id = $1';
    await client.query(update, [runId, head.seq, head.status, head.statusAt, Number(head.unsettled)]);
    for (const { seq, type, node_id, at, data, output } of events.map(eventRow)) {
      await client.query('INSERT INTO workflow_events VALUES ($1, $2, $3, $4, $5, $6)', [
        runId,
        seq,
        type,
        node_id,
        at,
        data,
      ]);
      if (output) await client.query('INSERT INTO node_outputs VALUES ($1, $2, $3, $4)', [runId, seq, node_id, output]);
    }
    return true;
  }

  await transaction(migrate).catch(async (error) => {
    await pool.end();
    if (error instanceof TarmacError) throw error;
    // The URL may hold a password, so no message repeats it.
    throw new TarmacError(
      'unavailable',
      `The Postgres store could not be opened: ${messageOf(error) || errnoOf(error)}`,
    );
  });

  return {
    holderOf: (folder) => holderOf(pool, host, folder),
    append: (runId, events) => transaction((client) => append(client, runId, events)),
    create: (record, events) =>
      transaction(async (client) => {
        const { id, status, statusAt, handOff } = firstHead(record);
        const values = [id, status, statusAt, Number(handOff), lockedFolder(record), host, JSON.stringify(record)];
        await client.query('INSERT INTO workflow_runs VALUES ($1, $2, 0, $3, $4, 0, $5, $6, $7)', values);
        await append(client, id, events);
      }),
    async readRecord(runId) {
      // Postgres refuses a NUL in text, and no run's id has one.
      if (runId.includes('\0')) return undefined;
      const [row] = (await pool.query<{ record: string }>('SELECT record FROM workflow_runs WHERE id = $1', [runId]))
        .rows;
      return row && JSON.parse(row.record);
    },
    async readEvents(runId, seq, outputs) {
      const query = outputs
        ? 'SELECT e.*, o.output FROM workflow_events e LEFT JOIN node_outputs o USING (run_id, seq)'
        : 'SELECT * FROM workflow_events';
      return (
        await pool.query<EventRow>(`${query} WHERE run_id = $1 AND seq > $2 ORDER BY seq`, [runId, seq])
      ).rows.map(eventOf);
    },
    async list({ statuses, unsettled, limit } = {}) {
      const query = `SELECT ${HEAD_COLUMNS} FROM workflow_runs
        WHERE ($1::text[] IS NULL OR status = ANY($1)) AND ($2::boolean IS NULL OR unsettled = 1) ORDER BY id DESC LIMIT $3`;
      return (await pool.query<HeadRow>(query, [statuses, unsettled, limit])).rows.map(headOf);
    },
    async lease(runId) {
      // A session's lock ends with its connection, so each lease has one of its own.
      const client = new pg.Client(settings).on('error', ignore);
      let held = false;
      try {
        await client.connect();
        held = (await client.query('SELECT pg_try_advisory_lock($1) AS held', [advisoryKey(runId)])).rows[0].held;
      } finally {
        if (!held) await client.end();
      }
      return held
        ? {
            release: () =>
              client
                .query('SELECT pg_advisory_unlock_all()')
                .catch(ignore)
                .then(() => client.end()),
          }
        : undefined;
    },
    async isLeased(runId) {
      return !(await pool.query('SELECT pg_try_advisory_xact_lock_shared($1) AS free', [advisoryKey(runId)])).rows[0]
        .free;
    },
    delete: async (runId) => void (await pool.query('DELETE FROM workflow_runs WHERE id = $1', [runId])),
    close: () => pool.end(),
  };
}
