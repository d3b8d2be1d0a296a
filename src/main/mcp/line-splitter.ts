// The SDK's reader copies its whole buffer for each chunk, and disconnects on a long message. So we feed it whole
// lines.
import { Transform } from 'node:stream';
import { KB } from '../../shared/limits.ts';

const NEWLINE = 0x0a;
const EXCERPT_BYTES = KB;

interface LineLimit {
  bytes: number;
  /** Transforms a line that is within the limit. */
  prepare?(line: Buffer): Buffer;
  /** Called as soon as a line exceeds the limit, with its first bytes. */
  onExceeded(start: string): void;
  /** Called when such a line has ended, with its first and last bytes. */
  onDropped(start: string, end: string): void;
}

/** Emits each line as one chunk. A line over the limit is dropped, without ever being buffered in full. */
export function createLineSplitter(limit?: LineLimit): Transform {
  let parts: Buffer[] = [];
  let length = 0;
  let start: string | undefined;

  function add(part: Buffer): void {
    parts.push(part);
    length += part.length - Number(part.at(-1) === NEWLINE);
    if (!limit || length <= limit.bytes) return;
    const buffered = Buffer.concat(parts);
    parts = [Buffer.from(buffered.subarray(-EXCERPT_BYTES))];
    if (start !== undefined) return;
    start = buffered.toString('utf8', 0, EXCERPT_BYTES);
    limit.onExceeded(start);
  }

  return new Transform({
    readableObjectMode: true,
    transform(chunk: Buffer, _encoding, done) {
      let from = 0;
      for (let end = chunk.indexOf(NEWLINE); end >= 0; end = chunk.indexOf(NEWLINE, from)) {
        add(chunk.subarray(from, end + 1));
        const line = Buffer.concat(parts);
        if (start !== undefined) limit?.onDropped(start, line.toString());
        else if (length > 0) this.push(limit?.prepare?.(line) ?? line);
        [parts, length, start, from] = [[], 0, undefined, end + 1];
      }
      if (from < chunk.length) add(chunk.subarray(from));
      done();
    },
  });
}
