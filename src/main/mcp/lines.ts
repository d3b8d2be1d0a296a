// The SDK's reader copies all that it holds at each chunk, and hangs up on a long message. So it is fed whole lines.
import { Transform } from 'node:stream';
import { KB } from '../../shared/limits.ts';

const NEWLINE = 0x0a;
const KEPT_BYTES = KB;

interface Limit {
  bytes: number;
  /** What to give for a line that is within the limit. */
  prepare?(line: Buffer): Buffer;
  /** As soon as a line is past the limit, with its start. */
  onPassed(start: string): void;
  /** When such a line has ended, with its start and its end. */
  onDropped(start: string, end: string): void;
}

/** Gives each line as one chunk, and drops one that is past the limit without ever holding all of it. */
export function wholeLines(limit?: Limit): Transform {
  let parts: Buffer[] = [];
  let length = 0;
  let start: string | undefined;

  function add(part: Buffer): void {
    parts.push(part);
    length += part.length - Number(part.at(-1) === NEWLINE);
    if (!limit || length <= limit.bytes) return;
    const held = Buffer.concat(parts);
    parts = [Buffer.from(held.subarray(-KEPT_BYTES))];
    if (start !== undefined) return;
    start = held.toString('utf8', 0, KEPT_BYTES);
    limit.onPassed(start);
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
