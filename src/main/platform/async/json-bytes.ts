// `JSON.stringify` for a result that may run to tens of megabytes, done in slices.
import { sum } from '../../../shared/collections.ts';
import { mapInSlices, runInSlices, type Sliceable } from './slices.ts';

/** About a millisecond's worth of values. */
const MAX_PIECE_WEIGHT = 5000;
const CHARS_PER_WEIGHT = 100;

const isBranch = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !('toJSON' in value);

/** How many values it holds, counted no further than just past `limit`. */
function estimateWeight(value: unknown, limit: number): number {
  if (!isBranch(value)) return typeof value === 'string' ? 1 + value.length / CHARS_PER_WEIGHT : 1;
  let weight = 1;
  for (const inner of Array.isArray(value) ? value : Object.values(value)) {
    weight += estimateWeight(inner, limit - weight);
    if (weight > limit) break;
  }
  return weight;
}

export const isLarge = (value: unknown): boolean => estimateWeight(value, MAX_PIECE_WEIGHT) > MAX_PIECE_WEIGHT;

type Write = (text: string) => void;

function* writeArray(items: unknown[], write: Write): Sliceable {
  for (let start = 0, end = 0; start < items.length; start = end) {
    for (let room = MAX_PIECE_WEIGHT; end < items.length; end++) {
      room -= estimateWeight(items[end], room);
      if (room < 0) break;
    }
    if (start > 0) write(',');
    if (end > start) write(JSON.stringify(items.slice(start, end)).slice(1, -1));
    else yield* writeValue(items[end++], write);
    yield;
  }
}

function* writeValue(value: unknown, write: Write): Sliceable {
  if (!isBranch(value) || !isLarge(value)) return write(JSON.stringify(value));
  if (Array.isArray(value)) {
    write('[');
    yield* writeArray(value, write);
    return write(']');
  }
  write('{');
  const entries = Object.entries(value).filter(([, inner]) => inner !== undefined);
  for (const [index, [key, inner]] of entries.entries()) {
    write(`${index > 0 ? ',' : ''}${JSON.stringify(key)}:`);
    yield* writeValue(inner, write);
    yield;
  }
  write('}');
}

/** The JSON of plain data, in UTF-8. The data must not change until this resolves. */
export async function jsonBytes(value: object): Promise<Buffer<ArrayBuffer>> {
  if (!isLarge(value)) return Buffer.from(JSON.stringify(value));
  const pieces: Buffer[] = [];
  await runInSlices(writeValue(value, (text) => pieces.push(Buffer.from(text))));
  const bytes = Buffer.allocUnsafe(sum(pieces.map(({ length }) => length)));
  let end = 0;
  await mapInSlices(pieces, (piece) => {
    end += piece.copy(bytes, end);
  });
  return bytes;
}
