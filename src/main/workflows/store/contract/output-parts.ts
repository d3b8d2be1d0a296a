// Encoding and storing 30 MB in one step would freeze the app, so a long output is stored in parts, as notes.
import { randomUUID } from 'node:crypto';
import { TarmacError } from '../../../../shared/errors.ts';
import type { RunEvent } from '../../../../shared/run/events.ts';
import { yieldIfDue } from '../../../platform/async/slices.ts';
import { CHUNK_CHARS, splitIntoChunks } from '../../../platform/files/long-text.ts';
import { type RunStore, readNote } from './contract.ts';

/** What an event's data can hold. With `outputParts`, which names the notes in order, `output` is empty. */
interface OutputData {
  output?: unknown;
  outputParts?: string[];
}

const withData = (event: RunEvent, data: OutputData) => ({ ...event, data }) as RunEvent;

// A damaged event may have no data, which is for the caller to report.
const hasParts = ({ data }: RunEvent) => (data as OutputData | null)?.outputParts !== undefined;

const isLong = (output: unknown): output is string => typeof output === 'string' && output.length > CHUNK_CHARS;

/** The parts go first, so that no stored event names one that is missing. */
async function split(store: RunStore, runId: string, event: RunEvent): Promise<RunEvent> {
  const { output } = event.data as OutputData;
  if (!isLong(output)) return event;
  // Not by `seq`, for which another process may be writing parts too.
  const id = randomUUID();
  const outputParts: string[] = [];
  for (const piece of splitIntoChunks(output)) {
    const name = `output-${id}-${outputParts.length}`;
    await yieldIfDue();
    await store.writeNote(runId, name, piece);
    outputParts.push(name);
  }
  return withData(event, { ...event.data, output: '', outputParts });
}

async function join(store: RunStore, runId: string, event: RunEvent, outputs: boolean): Promise<RunEvent> {
  const { outputParts = [], ...data } = event.data as OutputData;
  let output = '';
  for (const name of outputs || event.type !== 'node_completed' ? outputParts : []) {
    await yieldIfDue();
    const part = await readNote(store, runId, name);
    if (typeof part !== 'string')
      throw new TarmacError(
        'io_error',
        `Run ${runId} is damaged: a part of the output of '${event.nodeId}' is missing`,
      );
    output += part;
  }
  return withData(event, { ...data, output });
}

export const withOutputParts = (store: RunStore): RunStore => ({
  ...store,
  async append(runId, events) {
    if (!events.some(({ data }) => isLong((data as OutputData).output))) return store.append(runId, events);
    const stored: RunEvent[] = [];
    for (const event of events) stored.push(await split(store, runId, event));
    return store.append(runId, stored);
  },
  async readEvents(runId, seq, outputs) {
    const events = await store.readEvents(runId, seq, outputs);
    for (const [index, event] of events.entries())
      if (hasParts(event)) events[index] = await join(store, runId, event, outputs);
    return events;
  },
});
