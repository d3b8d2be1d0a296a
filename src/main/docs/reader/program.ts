// The reader process. It parses files in the order that it receives them, and ends with its parent.
import pLimit from 'p-limit';
import { messageOf } from '../../../shared/errors.ts';
import { ParseError } from '../formats/parse-error.ts';
import { READERS, type ReadJob, type ReadResult } from './readers.ts';

function describeError(error: unknown): string {
  if (error instanceof ParseError) return error.message;
  if (error instanceof RangeError) return 'cannot be parsed: it is nested too deeply';
  const isMissingParser = /^Cannot find (native binding|package|module)/.test(messageOf(error));
  return isMissingParser ? 'cannot be parsed: its parser is not installed' : 'cannot be parsed';
}

async function read({ reader, file, text }: ReadJob): Promise<ReadResult> {
  try {
    return { value: await READERS[reader](text, file) };
  } catch (error) {
    return { problem: describeError(error) };
  }
}

const queue = pLimit(1);

process.on('message', (job: ReadJob) =>
  queue(async () => {
    const result = await read(job);
    // Wait until the result is sent, since the next file could crash the process.
    await new Promise((resolve) => process.send?.(result, resolve));
  }),
);
