import type pg from 'pg';
import { untilAborted } from '../../../platform/async/until-aborted.ts';

/** The trigger on `workflow_runs` notifies this channel. A database has one for all its schemas, so each says its own. */
const CHANNEL = 'tarmac_runs';

/** Ends when `signal` aborts or the connection breaks. */
export async function listenForChanges(
  pool: pg.Pool,
  ready: () => Promise<unknown>,
  onChange: () => void,
  signal: AbortSignal,
): Promise<void> {
  await ready();
  const client = await pool.connect();
  const lost = new AbortController();
  try {
    client.once('error', () => lost.abort());
    const [{ schema }] = (await client.query('SELECT current_schema() AS schema')).rows;
    client.on('notification', ({ payload }) => payload === schema && onChange());
    await client.query(`LISTEN ${CHANNEL}`);
    // Whatever changed while it was connecting.
    onChange();
    await untilAborted(signal, lost.signal);
  } finally {
    client.release(true);
  }
}
