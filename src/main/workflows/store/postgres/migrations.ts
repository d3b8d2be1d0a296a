import { assertReadableVersion } from '../../../platform/files/format-version.ts';
import type { SqlQuery } from './connections.ts';

/** Append only. `workflow_format` holds the number of those that a database has had. */
const MIGRATIONS = [
  `CREATE TABLE workflow_runs (
     id text COLLATE "C" PRIMARY KEY,
     status text NOT NULL,
     seq integer NOT NULL,
     status_at text NOT NULL,
     hand_off integer NOT NULL,
     unsettled integer NOT NULL,
     folder text,
     host text NOT NULL,
     record text NOT NULL
   );
   CREATE UNIQUE INDEX folder_locks ON workflow_runs (host, folder) WHERE status IN ('running', 'paused');
   CREATE INDEX runs_by_status ON workflow_runs (status, id);
   CREATE INDEX unsettled_runs ON workflow_runs (id) WHERE unsettled = 1;
   CREATE TABLE workflow_events (
     run_id text COLLATE "C" NOT NULL REFERENCES workflow_runs ON DELETE CASCADE,
     seq integer NOT NULL,
     type text NOT NULL,
     node_id text,
     at text NOT NULL,
     data text NOT NULL,
     PRIMARY KEY (run_id, seq)
   );
   CREATE TABLE node_outputs (
     run_id text COLLATE "C" NOT NULL REFERENCES workflow_runs ON DELETE CASCADE,
     seq integer NOT NULL,
     node_id text NOT NULL,
     output text NOT NULL,
     PRIMARY KEY (run_id, seq)
   );`,
  `CREATE TABLE workflow_notes (
     run_id text COLLATE "C" NOT NULL REFERENCES workflow_runs ON DELETE CASCADE,
     name text NOT NULL,
     value text NOT NULL,
     PRIMARY KEY (run_id, name)
   );`,
  `CREATE FUNCTION announce_run_change() RETURNS trigger LANGUAGE plpgsql AS $$
     BEGIN PERFORM pg_notify('tarmac_runs', TG_TABLE_SCHEMA); RETURN NULL; END $$;
   CREATE TRIGGER announce_change AFTER INSERT OR UPDATE OR DELETE ON workflow_runs
     FOR EACH STATEMENT EXECUTE FUNCTION announce_run_change();`,
];

export const checkVersion = (version: number): void =>
  assertReadableVersion('The Postgres store', version, MIGRATIONS.length);

/** Call inside a transaction. */
export async function migrate(query: SqlQuery): Promise<void> {
  await query("SELECT pg_advisory_xact_lock(hashtext('tarmac migrations'))");
  await query('CREATE TABLE IF NOT EXISTS workflow_format (version integer PRIMARY KEY)');
  const [{ version = 0 } = {}] = await query<{ version?: number }>(
    'SELECT coalesce(max(version), 0) AS version FROM workflow_format',
  );
  checkVersion(version);
  for (let next = version; next < MIGRATIONS.length; next++) {
    await query(`${MIGRATIONS[next]}; INSERT INTO workflow_format VALUES (${next + 1})`);
  }
}
