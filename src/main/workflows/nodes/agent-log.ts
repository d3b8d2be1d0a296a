import fs from 'node:fs';
import { MAX_OUTPUT_BYTES } from '../limits.ts';

/** Appends to a node's log until the limit. An agent's chatter is no reason to fail it, or to fill the disk. */
export function openAgentLog(file: string): (text: string) => void {
  let room = MAX_OUTPUT_BYTES;
  return (text) => {
    if (room <= 0) return;
    room -= Buffer.byteLength(text);
    try {
      fs.appendFileSync(file, room > 0 ? text : '\n[The log ends here, at its limit.]\n');
    } catch {
      room = 0;
    }
  };
}
