// The rows that SQLite and Postgres share. Text from runs is stored as JSON, which can hold a NUL or half a
// surrogate pair where a text column cannot.
import type { RunEvent } from '../../../../shared/run/events.ts';
import type { RunStatus } from '../../../../shared/run/view.ts';
import { parseJson } from '../../format/syntax/json.ts';
import { type RunHead, withOutput } from './contract.ts';

export interface HeadRow {
  id: string;
  status: RunStatus;
  seq: number;
  status_at: string;
  hand_off: number;
  unsettled: number;
  folder: string | null;
}

export interface EventRow {
  seq: number;
  type: string;
  node_id: string | null;
  at: string;
  data: string;
  output?: string | null;
}

export const HEAD_COLUMNS = 'id, status, seq, status_at, hand_off, unsettled, folder';

/** The condition under which a run holds its folder. A unique index over it makes taking the lock atomic. */
export const HOLDS_FOLDER = "status IN ('running', 'paused')";

export const selectEvents = (outputs: boolean): string =>
  outputs
    ? 'SELECT e.*, o.output FROM workflow_events e LEFT JOIN node_outputs o USING (run_id, seq)'
    : 'SELECT * FROM workflow_events';

export function rowToHead({ id, status, seq, status_at, hand_off, unsettled }: HeadRow): RunHead {
  return { id, status, seq, statusAt: status_at, handOff: hand_off === 1, unsettled: unsettled === 1 };
}

export interface NoteRow {
  run_id: string;
  value: string;
}

export function rowsToNotes(rows: NoteRow[]): Map<string, unknown> {
  const notes = new Map<string, unknown>();
  for (const { run_id, value } of rows) {
    const note = parseJson(value);
    if (note !== undefined) notes.set(run_id, note);
  }
  return notes;
}

export function eventToRow(event: RunEvent): EventRow {
  const { seq, type, nodeId = null, at } = event;
  const output = event.type === 'node_completed' && event.data.output ? JSON.stringify(event.data.output) : null;
  return { seq, type, node_id: nodeId, at, data: JSON.stringify(withOutput(event, '').data), output };
}

export function rowToEvent({ seq, type, node_id, at, data, output }: EventRow): RunEvent {
  const event = { seq, type, ...(node_id === null ? {} : { nodeId: node_id }), at, data: JSON.parse(data) } as RunEvent;
  return output ? withOutput(event, JSON.parse(output)) : event;
}
