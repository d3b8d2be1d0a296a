// Turns an agent's stdio into JSON-RPC messages. The SDK's own transport has no size limits, and replies to invalid
// lines.

import type { Readable, Writable } from 'node:stream';
import { type AnyMessage, methods, type Stream } from '@agentclientprotocol/sdk';
import { truncate } from '../../../shared/format-text.ts';
import { MB } from '../../../shared/limits.ts';
import { isObject } from '../../../shared/objects.ts';
import { formatLogPart } from '../../../shared/run/log.ts';
import { parseJson } from '../../workflows/index.ts';

const MAX_LINE_BYTES = 32 * MB;
const NEWLINE = 0x0a;
const MAX_QUOTED_CHARACTERS = 200;

/** Each applies separately to the start-up and to every turn. */
const LIMITS = {
  bytes: [256 * MB, 'printed over 256 MB'],
  messages: [500_000, 'sent over 500000 messages'],
  invalidLines: [1000, 'printed over 1000 lines that are not the Agent Client Protocol'],
} as const;

/** The message completes a sentence that begins "The agent …". */
export class AgentMisbehaviorError extends Error {}

export class OutputMeter {
  /** The first line of this turn that was not a JSON-RPC message. */
  firstInvalidLine?: string;
  #used = { bytes: 0, messages: 0, invalidLines: 0 };

  reset(): void {
    this.#used = { bytes: 0, messages: 0, invalidLines: 0 };
    this.firstInvalidLine = undefined;
  }

  add(counter: keyof typeof LIMITS, amount = 1): void {
    const [limit, problem] = LIMITS[counter];
    this.#used[counter] += amount;
    if (this.#used[counter] > limit) throw new AgentMisbehaviorError(`${problem} without finishing`);
  }

  addInvalidLine(line: string): void {
    this.firstInvalidLine ??= truncate(line.slice(0, 2 * MAX_QUOTED_CHARACTERS), MAX_QUOTED_CHARACTERS);
    this.add('invalidLines');
  }
}

/** Yields the lines that each chunk completes. */
export async function* readLines(input: AsyncIterable<Buffer>, meter: OutputMeter): AsyncGenerator<string[]> {
  let unfinished: Buffer[] = [];
  let length = 0;
  for await (const chunk of input) {
    meter.add('bytes', chunk.length);
    const end = chunk.lastIndexOf(NEWLINE);
    length += end < 0 ? chunk.length : chunk.indexOf(NEWLINE);
    if (length > MAX_LINE_BYTES) throw new AgentMisbehaviorError(`printed a line of over ${MAX_LINE_BYTES / MB} MB`);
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

interface TransportOptions {
  stdin: Writable;
  stdout: Readable;
  meter: OutputMeter;
  /** Called for each `session/update`, in order with the other messages. */
  onUpdate(params: unknown): void;
  onError(error: unknown): void;
  log(text: string): void;
}

export function createTransport({ stdin, stdout, meter, onUpdate, onError, log }: TransportOptions): Stream {
  const pendingRequestIds = new Set<unknown>();

  /** Returns the message if the SDK should handle it. Updates and invalid lines are handled here. */
  function handleLine(line: string): AnyMessage | undefined {
    meter.add('messages');
    const text = line.trim();
    const message = text && parseJson(text);
    const isRpc = isObject(message) && message.jsonrpc === '2.0';
    if (isRpc && message.method === methods.client.session.update) onUpdate(message.params);
    else if (isRpc && (typeof message.method === 'string' || pendingRequestIds.delete(message.id)))
      return message as AnyMessage;
    else if (text) {
      // A banner or a stray line of logging is no reason to fail.
      log(formatLogPart({ kind: 'stderr', text: `${line}\n` }));
      meter.addInvalidLine(line);
    }
    return undefined;
  }

  async function* messages(): AsyncGenerator<AnyMessage> {
    for await (const lines of readLines(stdout, meter)) {
      for (const line of lines) {
        const message = handleLine(line);
        if (message) yield message;
      }
    }
  }

  const incoming = messages();
  return {
    readable: new ReadableStream<AnyMessage>(
      {
        async pull(controller) {
          const next = await incoming.next().catch(onError);
          if (!next || next.done) controller.close();
          else controller.enqueue(next.value);
        },
      },
      // Nothing is read ahead, so a flood waits in the pipe and not in memory.
      { highWaterMark: 0 },
    ),
    writable: new WritableStream<AnyMessage>({
      write(message) {
        if ('method' in message && 'id' in message) pendingRequestIds.add(message.id);
        stdin.write(`${JSON.stringify(message)}\n`);
      },
    }),
  };
}
