import fs from 'node:fs';
import path from 'node:path';
import { LIVE_STATUSES, type RunEvent } from '../../../shared/run/events.ts';
import { futureRealPath } from '../../platform/real-path.ts';
import { openDatabase } from '../../platform/sqlite.ts';
import { FolderLocked, firstHead, headAfter, lockedFolder, type RunRecord, type RunStore } from './contract.ts';
import { fileLeases } from './file-leases.ts';
import {
  type EventRow,
  eventOf,
  eventRow,
  HEAD_COLUMNS,
  type HeadRow,
  HOLDS_FOLDER,
  headOf,
  selectEvents,
} from './rows.ts';
import { checkVersion, migrate } from './sqlite-migrations.ts';

const BUSY_TIMEOUT_MS = 30_000;

export async function openSqliteStore(given: string): Promise<RunStore> {
  // Every process must find the same locks, by whatever name it knows the file, and after a change of folder too.
  const file = futureRealPath(path.resolve(given));
  fs.mkdirSync(path.dirname(file), { recursive: true, mode: 0o700 });
  const locks = `${file}-locks`;
  const database = openDatabase(file, { timeout: BUSY_TIMEOUT_MS });
  await migrate(database, path.join(locks, 'migration')).catch((error) => {
    database.close();
    throw error;
  });
  database.pragma('synchronous = NORMAL');
  database.pragma('foreign_keys = ON');

  const statements = new Map<string, ReturnType<typeof database.prepare<unknown[]>>>();
  function sql(text: string) {
    const statement = statements.get(text) ?? database.prepare<unknown[]>(text);
    statements.set(text, statement);
    return statement;
  }

  const holderOf = (folder: string) =>
    sql(`SELECT id FROM workflow_runs WHERE folder = ? AND ${HOLDS_FOLDER}`).pluck().get(folder) as string | undefined;

  function append(runId: string, events: readonly RunEvent[]): boolean {
    const row = sql(`SELECT ${HEAD_COLUMNS} FROM workflow_runs WHERE id = ?`).get(runId) as HeadRow | undefined;
    if (!row || row.seq + 1 !== events[0]?.seq) return false;
    const head = headAfter(headOf(row), events);
    if (head.status === row.status && head.unsettled === Boolean(row.unsettled)) {
      // Naming no indexed column spares a write to each index.
      sql('UPDATE workflow_runs SET seq = ? WHERE id = ?').run(head.seq, runId);
    } else {
      const holder = row.folder !== null && LIVE_STATUSES.includes(head.status) ? holderOf(row.folder) : undefined;
      if (holder && holder !== runId) throw new FolderLocked(row.folder ?? '', holder);
      const update = 'UPDATE workflow_runs SET seq = ?, status = ?, status_at = ?, unsettled = ? WHERE id = ?';
      sql(update).run(head.seq, head.status, head.statusAt, Number(head.unsettled), runId);
    }
    for (const { seq, type, node_id, at, data, output } of events.map(eventRow)) {
      sql('INSERT INTO workflow_events VALUES (?, ?, ?, ?, ?, ?)').run(runId, seq, type, node_id, at, data);
      if (output) sql('INSERT INTO node_outputs VALUES (?, ?, ?, ?)').run(runId, seq, node_id, output);
    }
    return true;
  }

  function create(record: RunRecord, events: readonly RunEvent[]): void {
    const { id, status, statusAt, handOff } = firstHead(record);
    sql('INSERT INTO workflow_runs VALUES (?, ?, 0, ?, ?, 0, ?)').run(
      id,
      status,
      statusAt,
      Number(handOff),
      lockedFolder(record),
    );
    sql('INSERT INTO workflow_records VALUES (?, ?)').run(id, JSON.stringify(record));
    append(id, events);
  }

  /** A later Tarmac may have migrated the database since it was opened. */
  const writing = <Given extends unknown[], Result>(write: (...given: Given) => Result) =>
    database.transaction((...given: Given) => {
      checkVersion(file, sql('PRAGMA user_version').pluck().get() as number);
      return write(...given);
    }).immediate;

  const transactions = {
    append: writing(append),
    create: writing(create),
    delete: writing((runId: string) => sql('DELETE FROM workflow_runs WHERE id = ?').run(runId)),
  };
  const isStored = (runId: string) => sql('SELECT 1 FROM workflow_runs WHERE id = ?').get(runId) !== undefined;
  const { forget, ...leases } = fileLeases(locks, isStored);

  return {
    ...leases,
    create: async (record, events) => transactions.create(record, events),
    append: async (runId, events) => transactions.append(runId, events),
    holderOf: async (folder) => holderOf(folder),
    async readRecord(runId) {
      const record = sql('SELECT record FROM workflow_records WHERE run_id = ?').pluck().get(runId) as
        | string
        | undefined;
      return record && JSON.parse(record);
    },
    async readEvents(runId, seq, outputs) {
      const query = `${selectEvents(outputs)} WHERE run_id = ? AND seq > ? ORDER BY seq`;
      return (sql(query).all(runId, seq) as EventRow[]).map(eventOf);
    },
    async list({ statuses, unsettled, limit = -1 } = {}) {
      const conditions = [
        statuses ? `status IN (${statuses.map(() => '?')})` : 'true',
        unsettled ? 'unsettled = 1' : 'true',
      ];
      const query = `SELECT ${HEAD_COLUMNS} FROM workflow_runs WHERE ${conditions.join(' AND ')} ORDER BY id DESC LIMIT ?`;
      return (sql(query).all(...(statuses ?? []), limit) as HeadRow[]).map(headOf);
    },
    async delete(runId) {
      transactions.delete(runId);
      forget(runId);
    },
    close: async () => void database.close(),
  };
}
