import { MAX_OUTPUT_BYTES } from '../../../../shared/run/limits.ts';
import { logPart, unmarked } from '../../../../shared/run/log.ts';
import { appendLog } from '../../engine/execution/node-log.ts';

export interface AgentLog {
  /** Takes what `logPart` gives. */
  write(part: string): void;
  /** Takes the agent's words, a few at a time. */
  say(text: string): void;
}

/** Appends to a node's log until the limit. An agent's chatter is no reason to fail it, or to fill the disk. */
export function openAgentLog(file: string): AgentLog {
  let room = MAX_OUTPUT_BYTES;
  /** Undefined unless the agent's words were the last thing written. */
  let lastSaid: string | undefined;

  function write(text: string): void {
    lastSaid = undefined;
    if (room <= 0) return;
    room -= Buffer.byteLength(text);
    appendLog(file, room > 0 ? text : logPart({ kind: 'note', title: 'The log ends here, at its limit.' }));
  }

  function say(text: string): void {
    write(lastSaid === undefined ? logPart({ kind: 'agent', text }) : unmarked(text, lastSaid));
    lastSaid = text.at(-1);
  }
  return { write, say };
}
