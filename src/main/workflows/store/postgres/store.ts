import os from 'node:os';
import { LIVE_STATUSES, type RunEvent } from '../../../../shared/run/events.ts';
import { lazy } from '../../../platform/async/lazy.ts';
import { digest } from '../../../platform/files/digest.ts';
import { advanceHead, createHead, FolderLocked, getLockedFolder, type RunStore } from '../contract/contract.ts';
import { withOutputParts } from '../contract/output-parts.ts';
import {
  type EventRow,
  eventToRow,
  HEAD_COLUMNS,
  type HeadRow,
  HOLDS_FOLDER,
  type NoteRow,
  rowsToNotes,
  rowToEvent,
  rowToHead,
  selectEvents,
} from '../contract/rows.ts';
import { addJob } from './add-job.ts';
import {
  advisoryKey,
  fromPool,
  IDLE_PING_MS,
  openPool,
  openSession,
  type PostgresConnection,
  type PostgresSession,
  type SqlQuery,
} from './connections.ts';
import { createQueue, processJobs } from './jobs.ts';
import { listenForChanges } from './listen.ts';
import { checkVersion, migrate } from './migrations.ts';
import { isPresent, maintainPresence, presenceName } from './presence.ts';

async function findFolderHolder(query: SqlQuery, host: string, folder: string): Promise<string | undefined> {
  const sql = `SELECT id FROM workflow_runs WHERE host = $1 AND folder = $2 AND ${HOLDS_FOLDER}`;
  return (await query<{ id: string }>(sql, [host, folder]))[0]?.id;
}

/**
 * Runs that want one folder wait for each other here, so that the loser learns who won instead of violating the
 * unique index.
 */
async function claimFolder(query: SqlQuery, runId: string, host: string, folder: string): Promise<void> {
  await query('SELECT pg_advisory_xact_lock($1)', [advisoryKey(`${host}:${folder}`)]);
  const holder = await findFolderHolder(query, host, folder);
  if (holder && holder !== runId) throw new FolderLocked(folder, holder);
}

/** Every change to a run begins here, so this also notices that a later Tarmac has migrated the store meanwhile. */
async function lockHead(query: SqlQuery, runId: string) {
  const [row] = await query<HeadRow & { host: string; version: number }>(
    `SELECT ${HEAD_COLUMNS}, host, (SELECT max(version) FROM workflow_format) AS version
     FROM workflow_runs WHERE id = $1 FOR UPDATE`,
    [runId],
  );
  if (row) checkVersion(row.version);
  return row;
}

const WRITE_EVENTS = `
  WITH head AS (UPDATE workflow_runs SET seq = $2, status = $3, status_at = $4, unsettled = $5 WHERE id = $1),
  given AS (SELECT * FROM unnest($6::integer[], $7::text[], $8::text[], $9::text[], $10::text[], $11::text[]) AS e (seq, type, node_id, at, data, output)),
  events AS (INSERT INTO workflow_events SELECT $1, seq, type, node_id, at, data FROM given)
  INSERT INTO node_outputs SELECT $1, seq, node_id, output FROM given WHERE output IS NOT NULL`;
/** Longer than an idle app waits between two looks, or each would sign in again. */
const KEEP_IDLE_MS = 40_000;
const TABLES = ['workflow_runs', 'workflow_events', 'node_outputs', 'workflow_notes'];
const EVENT_COLUMNS = ['seq', 'type', 'node_id', 'at', 'data', 'output'] as const;

/** Postgres refuses a NUL in text, and no run's id has one. */
const mayBeRunId = (text: string) => !text.includes('\0');

/** It connects on first use, so that an app whose database is away still starts. */
export async function openPostgresStore(url: string): Promise<RunStore> {
  const pool = await openPool(url, 4, KEEP_IDLE_MS);
  const sessions = await openPool(url, Number.POSITIVE_INFINITY);
  const leases = new Map<string, PostgresSession>();
  // Two machines may each have a folder of the same path.
  const host = os.hostname();

  /** Returns the name of the job queue's schema. */
  const ready = lazy(() =>
    fromPool(pool).transaction(async (query) => {
      await migrate(query);
      const [{ schema = '' } = {}] = await query<{ schema?: string }>('SELECT current_schema() AS schema');
      return schema === 'public' ? 'tarmac_jobs' : `tarmac_jobs_${digest(schema)}`;
    }),
  );
  // Two processes that make its schema at once would fail each other.
  const queueReady = lazy(async () => {
    const schema = await ready();
    await fromPool(pool).transaction(async (query) => {
      await query('SELECT pg_advisory_xact_lock($1)', [advisoryKey(schema)]);
      await createQueue(pool, schema);
    });
  });

  /** A leased run is read and written over the lease's own connection, so that no write can outlive the lease. */
  function getConnection(runId = ''): PostgresConnection {
    // Chosen at the last moment, since the lease may be released while `ready` is awaited.
    const current = () => leases.get(runId) ?? fromPool(pool);
    return {
      query: (text, values) => ready().then(() => current().query(text, values)),
      transaction: (work) => ready().then(() => current().transaction(work)),
    };
  }
  const { query } = getConnection();
  const session = (pingMs?: number) => ready().then(() => openSession(sessions, pingMs));

  async function append(query: SqlQuery, runId: string, events: readonly RunEvent[]): Promise<boolean> {
    const row = await lockHead(query, runId);
    if (!row || row.seq + 1 !== events[0]?.seq) return false;
    const { seq, status, statusAt, unsettled } = advanceHead(rowToHead(row), events);
    if (row.folder !== null && LIVE_STATUSES.includes(status) && !LIVE_STATUSES.includes(row.status))
      await claimFolder(query, runId, row.host, row.folder);
    const rows = events.map(eventToRow);
    await query(WRITE_EVENTS, [
      runId,
      seq,
      status,
      statusAt,
      Number(unsettled),
      ...EVENT_COLUMNS.map((column) => rows.map((row) => row[column])),
    ]);
    for (const { type, data } of events)
      if (type === 'workflow_released' && data.job) await addJob(query, await ready(), runId, data.job);
    return true;
  }

  return withOutputParts({
    findFolderHolder: (folder) => findFolderHolder(query, host, folder),
    append: (runId, events) => getConnection(runId).transaction((query) => append(query, runId, events)),
    async create(record, events) {
      if (record.worker) await queueReady();
      await getConnection(record.id).transaction(async (query) => {
        const { id, status, statusAt, handOff } = createHead(record);
        const values = [id, status, statusAt, Number(handOff), getLockedFolder(record), host, JSON.stringify(record)];
        await query('INSERT INTO workflow_runs VALUES ($1, $2, 0, $3, $4, 0, $5, $6, $7)', values);
        await append(query, id, events);
      });
    },
    async readRecord(runId) {
      if (!mayBeRunId(runId)) return undefined;
      const [row] = await query<{ record: string }>('SELECT record FROM workflow_runs WHERE id = $1', [runId]);
      return row && JSON.parse(row.record);
    },
    async readEvents(runId, seq, outputs) {
      const sql = `${selectEvents(outputs)} WHERE run_id = $1 AND seq > $2 ORDER BY seq`;
      return (await getConnection(runId).query<EventRow>(sql, [runId, seq])).map(rowToEvent);
    },
    async list({ ids, statuses, unsettled, limit } = {}) {
      const sql = `SELECT ${HEAD_COLUMNS} FROM workflow_runs
        WHERE ($1::text[] IS NULL OR status = ANY($1)) AND ($2::boolean IS NULL OR unsettled = 1)
        AND ($4::text[] IS NULL OR id = ANY($4)) ORDER BY id DESC LIMIT $3`;
      return (await query<HeadRow>(sql, [statuses, unsettled, limit, ids?.filter(mayBeRunId)])).map(rowToHead);
    },
    async count(statuses) {
      const sql = 'SELECT count(*) FROM workflow_runs WHERE $1::text[] IS NULL OR status = ANY($1)';
      return Number((await query<{ count: string }>(sql, [statuses]))[0]?.count);
    },
    async writeNote(runId, name, value) {
      const sql = `INSERT INTO workflow_notes SELECT id, $2, $3 FROM workflow_runs WHERE id = $1 FOR KEY SHARE
        ON CONFLICT (run_id, name) DO UPDATE SET value = $3`;
      await getConnection(runId).query(sql, [runId, digest(name), JSON.stringify(value)]);
    },
    async readNotes(runIds, name) {
      const sql = 'SELECT run_id, value FROM workflow_notes WHERE run_id = ANY($1) AND name = $2';
      return rowsToNotes(await query<NoteRow>(sql, [runIds, digest(name)]));
    },
    watch: (onChange, signal) => listenForChanges(sessions, ready, onChange, signal),
    async lease(runId) {
      if (leases.has(runId)) return undefined;
      const leaseSession = await session();
      let held: boolean | undefined;
      try {
        held = (
          await leaseSession.query<{ held: boolean }>('SELECT pg_try_advisory_lock($1) AS held', [advisoryKey(runId)])
        )[0]?.held;
      } finally {
        if (!held) await leaseSession.end();
      }
      if (!held) return undefined;
      leases.set(runId, leaseSession);
      return {
        lost: leaseSession.lost,
        release() {
          if (leases.get(runId) === leaseSession) leases.delete(runId);
          return leaseSession.end();
        },
      };
    },
    async isLeased(runId) {
      const [row] = await query<{ free: boolean }>('SELECT pg_try_advisory_xact_lock_shared($1) AS free', [
        advisoryKey(runId),
      ]);
      return !row?.free;
    },
    delete: (runId) =>
      getConnection().transaction(async (query) => {
        if (await lockHead(query, runId)) await query('DELETE FROM workflow_runs WHERE id = $1', [runId]);
      }),
    async size() {
      const sql = 'SELECT sum(pg_total_relation_size(name)) AS bytes FROM unnest($1::regclass[]) AS name';
      return Number((await query<{ bytes: string }>(sql, [TABLES]))[0]?.bytes);
    },
    // A full vacuum would shrink the files too, but workers would lose their runs while it held the tables.
    compact: async () => void (await query(`VACUUM ${TABLES.join(', ')}`)),
    async close() {
      await Promise.all([...leases.values()].map((leaseSession) => leaseSession.end()));
      await Promise.all([pool.end(), sessions.end()]);
    },

    shared: {
      relocate: (record) =>
        getConnection(record.id).transaction(async (query) => {
          const folder = getLockedFolder(record);
          await lockHead(query, record.id);
          if (folder !== null) await claimFolder(query, record.id, host, folder);
          await query('UPDATE workflow_runs SET host = $2, folder = $3, record = $4 WHERE id = $1', [
            record.id,
            host,
            folder,
            JSON.stringify(record),
          ]);
        }),
      announcePresence: (as, signal) => maintainPresence(() => session(IDLE_PING_MS), [presenceName(as)], signal),
      isPresent: (who) => isPresent(query, presenceName(who)),
      async work(options) {
        await queueReady();
        await processJobs(url, await ready(), session, options);
      },
    },
  });
}
