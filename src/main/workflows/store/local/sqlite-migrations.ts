import { assertReadableVersion } from '../../../platform/files/format-version.ts';
import { withLock } from '../../../platform/files/lock.ts';
import type { Database } from '../../../platform/files/sqlite.ts';

/** Append only. A database's `user_version` counts those it has had. */
const MIGRATIONS = [
  `CREATE TABLE workflow_runs (
     id TEXT PRIMARY KEY,
     status TEXT NOT NULL,
     seq INTEGER NOT NULL,
     status_at TEXT NOT NULL,
     hand_off INTEGER NOT NULL,
     unsettled INTEGER NOT NULL,
     folder TEXT
   ) WITHOUT ROWID;
   CREATE UNIQUE INDEX folder_locks ON workflow_runs (folder) WHERE status IN ('running', 'paused');
   CREATE INDEX runs_by_status ON workflow_runs (status, id);
   CREATE INDEX unsettled_runs ON workflow_runs (id) WHERE unsettled = 1;
   CREATE TABLE workflow_records (
     run_id TEXT PRIMARY KEY REFERENCES workflow_runs ON DELETE CASCADE,
     record TEXT NOT NULL
   );
   CREATE TABLE workflow_events (
     run_id TEXT NOT NULL REFERENCES workflow_runs ON DELETE CASCADE,
     seq INTEGER NOT NULL,
     type TEXT NOT NULL,
     node_id TEXT,
     at TEXT NOT NULL,
     data TEXT NOT NULL,
     PRIMARY KEY (run_id, seq)
   ) WITHOUT ROWID;
   CREATE TABLE node_outputs (
     run_id TEXT NOT NULL REFERENCES workflow_runs ON DELETE CASCADE,
     seq INTEGER NOT NULL,
     node_id TEXT NOT NULL,
     output TEXT NOT NULL,
     PRIMARY KEY (run_id, seq)
   );`,
  `CREATE TABLE workflow_notes (
     run_id TEXT NOT NULL REFERENCES workflow_runs ON DELETE CASCADE,
     name TEXT NOT NULL,
     value TEXT NOT NULL,
     PRIMARY KEY (run_id, name)
   );`,
];

export const checkVersion = (file: string, version: number): void =>
  assertReadableVersion(file, version, MIGRATIONS.length);

export async function migrate(database: Database, lockFile: string): Promise<void> {
  const version = () => Number(database.pragma('user_version', { simple: true }));
  if (version() < MIGRATIONS.length) {
    // Two processes that switch one file to WAL at once can fail each other, whatever their busy timeout.
    await withLock(lockFile, () => {
      database.pragma('journal_mode = WAL');
      for (let next = version(); next < MIGRATIONS.length; next++) {
        database.transaction(() => database.exec(`${MIGRATIONS[next]}; PRAGMA user_version = ${next + 1}`))();
      }
    });
  }
  checkVersion(database.name, version());
}
