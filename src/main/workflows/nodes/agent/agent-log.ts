import { MAX_OUTPUT_BYTES } from '../../../../shared/run/limits.ts';
import { escapeMarks, formatLogPart } from '../../../../shared/run/log.ts';
import { appendLog } from '../../engine/execution/node-log.ts';

export interface AgentLog {
  /** Takes what `logPart` gives. */
  write(part: string): void;
  /** Takes the agent's words, a few at a time. */
  writeAnswer(text: string): void;
}

/** Appends to a node's log until the limit. An agent's chatter is no reason to fail it, or to fill the disk. */
export function openAgentLog(file: string): AgentLog {
  let bytesLeft = MAX_OUTPUT_BYTES;
  /** Undefined unless the agent's words were the last thing written. */
  let lastChar: string | undefined;

  function write(text: string): void {
    lastChar = undefined;
    if (bytesLeft <= 0) return;
    bytesLeft -= Buffer.byteLength(text);
    appendLog(file, bytesLeft > 0 ? text : formatLogPart({ kind: 'note', title: 'The log ends here, at its limit.' }));
  }

  function writeAnswer(text: string): void {
    write(lastChar === undefined ? formatLogPart({ kind: 'agent', text }) : escapeMarks(text, lastChar));
    lastChar = text.at(-1);
  }
  return { write, writeAnswer };
}
