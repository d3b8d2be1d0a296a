// An agent's stdio as messages, within limits. The SDK's own framing reads without limit, and answers junk.

import type { Readable, Writable } from 'node:stream';
import { type AnyMessage, methods, type Stream } from '@agentclientprotocol/sdk';
import { truncate } from '../../shared/format-text.ts';
import { MB } from '../../shared/limits.ts';
import { isObject } from '../../shared/objects.ts';
import { logPart } from '../../shared/run/log.ts';
import { parseJson } from '../workflows/index.ts';

const LONGEST_LINE_BYTES = 32 * MB;
const NEWLINE = 0x0a;
const QUOTED_CHARACTERS = 200;

/** For each turn, and for the start. */
const LIMITS = {
  bytes: [256 * MB, 'printed over 256 MB'],
  messages: [500_000, 'sent over 500000 messages'],
  junk: [1000, 'printed over 1000 lines that are not the Agent Client Protocol'],
} as const;

/** Its message goes on from "The agent …". */
export class Misconduct extends Error {}

export class Meter {
  /** The first line of this turn that was no message. */
  firstJunk?: string;
  #used = { bytes: 0, messages: 0, junk: 0 };

  reset(): void {
    this.#used = { bytes: 0, messages: 0, junk: 0 };
    this.firstJunk = undefined;
  }

  add(what: keyof typeof LIMITS, amount = 1): void {
    const [limit, deed] = LIMITS[what];
    this.#used[what] += amount;
    if (this.#used[what] > limit) throw new Misconduct(`${deed} without finishing`);
  }

  addJunk(line: string): void {
    this.firstJunk ??= truncate(line.slice(0, 2 * QUOTED_CHARACTERS), QUOTED_CHARACTERS);
    this.add('junk');
  }
}

/** The lines that each chunk completes. */
export async function* linesOf(input: AsyncIterable<Buffer>, meter: Meter): AsyncGenerator<string[]> {
  let unfinished: Buffer[] = [];
  let length = 0;
  for await (const chunk of input) {
    meter.add('bytes', chunk.length);
    const end = chunk.lastIndexOf(NEWLINE);
    length += end < 0 ? chunk.length : chunk.indexOf(NEWLINE);
    if (length > LONGEST_LINE_BYTES) throw new Misconduct(`printed a line of over ${LONGEST_LINE_BYTES / MB} MB`);
    if (end >= 0) {
      yield Buffer.concat([...unfinished, chunk.subarray(0, end)])
        .toString()
        .split('\n');
      [unfinished, length] = [[], chunk.length - end - 1];
    }
    unfinished.push(chunk.subarray(end + 1));
  }
  if (length > 0) yield [Buffer.concat(unfinished).toString()];
}

interface Ends {
  stdin: Writable;
  stdout: Readable;
  meter: Meter;
  /** Hears each `session/update`, in its place among the other messages. */
  onUpdate(params: unknown): void;
  onFault(error: unknown): void;
  log(text: string): void;
}

export function openWire({ stdin, stdout, meter, onUpdate, onFault, log }: Ends): Stream {
  const awaited = new Set<unknown>();

  /** Gives the message, if it is one for the SDK. */
  function hear(line: string): AnyMessage | undefined {
    meter.add('messages');
    const text = line.trim();
    const message = text && parseJson(text);
    const isRpc = isObject(message) && message.jsonrpc === '2.0';
    if (isRpc && message.method === methods.client.session.update) onUpdate(message.params);
    else if (isRpc && (typeof message.method === 'string' || awaited.delete(message.id))) return message as AnyMessage;
    else if (text) {
      // A banner or a stray line of logging is no reason to fail.
      log(logPart({ kind: 'stderr', text: `${line}\n` }));
      meter.addJunk(line);
    }
    return undefined;
  }

  async function* messages(): AsyncGenerator<AnyMessage> {
    for await (const lines of linesOf(stdout, meter)) {
      for (const line of lines) {
        const message = hear(line);
        if (message) yield message;
      }
    }
  }

  const incoming = messages();
  return {
    readable: new ReadableStream<AnyMessage>(
      {
        async pull(controller) {
          const next = await incoming.next().catch(onFault);
          if (!next || next.done) controller.close();
          else controller.enqueue(next.value);
        },
      },
      // Nothing is read ahead, so a flood waits in the pipe and not in memory.
      { highWaterMark: 0 },
    ),
    writable: new WritableStream<AnyMessage>({
      write(message) {
        if ('method' in message && 'id' in message) awaited.add(message.id);
        stdin.write(`${JSON.stringify(message)}\n`);
      },
    }),
  };
}
