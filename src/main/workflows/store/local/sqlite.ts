import fs from 'node:fs';
import path from 'node:path';
import { MB } from '../../../../shared/limits.ts';
import { LIVE_STATUSES, type RunEvent } from '../../../../shared/run/events.ts';
import { diskUsage } from '../../../platform/files/disk-usage.ts';
import { futureRealPath } from '../../../platform/files/real-path.ts';
import { execInWorker, openDatabase, retryWhileBusy } from '../../../platform/files/sqlite.ts';
import {
  advanceHead,
  createHead,
  FolderLocked,
  getLockedFolder,
  type RunRecord,
  type RunStore,
} from '../contract/contract.ts';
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
import { createChangeSignal } from './change-signal.ts';
import { createFileLeases } from './file-leases.ts';
import { checkVersion, migrate } from './sqlite-migrations.ts';

const MAX_IDLE_LOG_BYTES = 8 * MB;
/** Less free space than this is left for later runs to fill. */
const MIN_FREE_SHARE = 0.05;

const HEADS_AS_JSON = `json_group_array(json_object(
  'id', id, 'status', status, 'seq', seq, 'status_at', status_at, 'hand_off', hand_off, 'unsettled', unsettled
) ORDER BY id DESC)`;

const hasStatus = (statuses?: readonly string[]) => (statuses ? `status IN (${statuses.map(() => '?')})` : 'true');

export async function openSqliteStore(requestedPath: string): Promise<RunStore> {
  // Every process must find the same locks, by whatever name it knows the file, and after a change of folder too.
  const file = futureRealPath(path.resolve(requestedPath));
  fs.mkdirSync(path.dirname(file), { recursive: true, mode: 0o700 });
  const locks = `${file}-locks`;
  const database = openDatabase(file, { timeout: 0 });
  const whenFree = <T>(work: () => T | Promise<T>) => retryWhileBusy(file, work);
  await whenFree(async () => {
    await migrate(database, path.join(locks, 'migration'));
    database.pragma('synchronous = NORMAL');
    database.pragma('foreign_keys = ON');
    // In KB. The system caches the file too, so better-sqlite3's 16 MB would be held twice.
    database.pragma('cache_size = -2000');
    // Or the log would stay as large as it has ever been.
    database.pragma(`journal_size_limit = ${MAX_IDLE_LOG_BYTES}`);
  }).catch((error) => {
    database.close();
    throw error;
  });

  const statements = new Map<string, ReturnType<typeof database.prepare<unknown[]>>>();
  function sql(text: string) {
    const statement = statements.get(text) ?? database.prepare<unknown[]>(text);
    statements.set(text, statement);
    return statement;
  }

  const findFolderHolder = (folder: string) =>
    sql(`SELECT id FROM workflow_runs WHERE folder = ? AND ${HOLDS_FOLDER}`).pluck().get(folder) as string | undefined;

  function append(runId: string, events: readonly RunEvent[]): boolean {
    const row = sql(`SELECT ${HEAD_COLUMNS} FROM workflow_runs WHERE id = ?`).get(runId) as HeadRow | undefined;
    if (!row || row.seq + 1 !== events[0]?.seq) return false;
    const head = advanceHead(rowToHead(row), events);
    if (head.status === row.status && head.unsettled === Boolean(row.unsettled)) {
      // Naming no indexed column spares a write to each index.
      sql('UPDATE workflow_runs SET seq = ? WHERE id = ?').run(head.seq, runId);
    } else {
      const holder =
        row.folder !== null && LIVE_STATUSES.includes(head.status) ? findFolderHolder(row.folder) : undefined;
      if (holder && holder !== runId) throw new FolderLocked(row.folder ?? '', holder);
      const update = 'UPDATE workflow_runs SET seq = ?, status = ?, status_at = ?, unsettled = ? WHERE id = ?';
      sql(update).run(head.seq, head.status, head.statusAt, Number(head.unsettled), runId);
    }
    for (const { seq, type, node_id, at, data, output } of events.map(eventToRow)) {
      sql('INSERT INTO workflow_events VALUES (?, ?, ?, ?, ?, ?)').run(runId, seq, type, node_id, at, data);
      if (output) sql('INSERT INTO node_outputs VALUES (?, ?, ?, ?)').run(runId, seq, node_id, output);
    }
    return true;
  }

  function create(record: RunRecord, events: readonly RunEvent[]): void {
    const { id, status, statusAt, handOff } = createHead(record);
    sql('INSERT INTO workflow_runs VALUES (?, ?, 0, ?, ?, 0, ?)').run(
      id,
      status,
      statusAt,
      Number(handOff),
      getLockedFolder(record),
    );
    sql('INSERT INTO workflow_records VALUES (?, ?)').run(id, JSON.stringify(record));
    append(id, events);
  }

  const transaction = database.transaction((work: () => unknown) => {
    // A later Tarmac may have migrated the database since it was opened.
    checkVersion(file, sql('PRAGMA user_version').pluck().get() as number);
    return work();
  }).immediate;
  const write = <T>(work: () => T) => whenFree(() => transaction(work) as T);
  const { announce, watch } = createChangeSignal(locks);
  const change = <T>(work: () => T) => write(work).finally(announce);
  const select = <Row>(text: string, ...values: unknown[]) => whenFree(() => sql(text).all(...values) as Row[]);

  const isStored = async (runId: string) =>
    (await select('SELECT 1 FROM workflow_runs WHERE id = ?', runId)).length > 0;
  const { forget, ...leases } = createFileLeases(locks, isStored);

  return withOutputParts({
    ...leases,
    watch,
    create: (record, events) => change(() => create(record, events)),
    append: (runId, events) => change(() => append(runId, events)),
    findFolderHolder: (folder) => whenFree(() => findFolderHolder(folder)),
    async readRecord(runId) {
      const [row] = await select<{ record: string }>('SELECT record FROM workflow_records WHERE run_id = ?', runId);
      return row && JSON.parse(row.record);
    },
    async readEvents(runId, seq, outputs) {
      const query = `${selectEvents(outputs)} WHERE run_id = ? AND seq > ? ORDER BY seq`;
      return (await select<EventRow>(query, runId, seq)).map(rowToEvent);
    },
    async list({ ids, statuses, unsettled, limit = -1 } = {}) {
      const conditions = [
        hasStatus(statuses),
        unsettled ? 'unsettled = 1' : 'true',
        ids ? 'id IN (SELECT value FROM json_each(?))' : 'true',
      ];
      const heads = `SELECT * FROM workflow_runs WHERE ${conditions.join(' AND ')} ORDER BY id DESC LIMIT ?`;
      const values = [...(statuses ?? []), ...(ids ? [JSON.stringify(ids)] : []), limit];
      // As one JSON text, thousands of rows are read several times sooner than one by one.
      const [row] = await select<{ rows: string }>(`SELECT ${HEADS_AS_JSON} AS rows FROM (${heads})`, ...values);
      return (JSON.parse(row?.rows ?? '[]') as HeadRow[]).map(rowToHead);
    },
    async count(statuses) {
      const query = `SELECT count(*) AS count FROM workflow_runs WHERE ${hasStatus(statuses)}`;
      return (await select<{ count: number }>(query, ...(statuses ?? [])))[0]?.count ?? 0;
    },
    async writeNote(runId, name, value) {
      const upsert = 'INSERT OR REPLACE INTO workflow_notes SELECT id, ?, ? FROM workflow_runs WHERE id = ?';
      await write(() => sql(upsert).run(name, JSON.stringify(value), runId));
    },
    async readNotes(runIds, name) {
      const query =
        'SELECT run_id, value FROM workflow_notes WHERE name = ? AND run_id IN (SELECT value FROM json_each(?))';
      return rowsToNotes(await select<NoteRow>(query, name, JSON.stringify(runIds)));
    },
    async delete(runId) {
      await change(() => sql('DELETE FROM workflow_runs WHERE id = ?').run(runId));
      forget(runId);
    },
    size: () => diskUsage([file, `${file}-wal`]),
    async compact() {
      const pages = 'SELECT freelist_count AS free, page_count AS total FROM pragma_freelist_count, pragma_page_count';
      const [{ free = 0, total = 0 } = {}] = await select<{ free: number; total: number }>(pages);
      // It rewrites the whole file under the write lock. The log has held all of that by the end.
      const vacuum = free > total * MIN_FREE_SHARE ? 'VACUUM;' : '';
      await whenFree(() => execInWorker(file, `${vacuum} PRAGMA wal_checkpoint(TRUNCATE)`));
    },
    close: async () => void database.close(),
  });
}
