// The program that parses files for the docs engine. It answers its jobs in order, and ends with its parent.
import { messageOf } from '../../../shared/errors.ts';
import { Unparsable } from '../parsers/unparsable.ts';
import { type Answer, type Job, READERS } from './readers.ts';

function problemOf(error: unknown): string {
  if (error instanceof Unparsable) return error.message;
  if (error instanceof RangeError) return 'cannot be parsed: it is nested too deeply';
  const isMissingParser = /^Cannot find (native binding|package|module)/.test(messageOf(error));
  return isMissingParser ? 'cannot be parsed: its parser is not installed' : 'cannot be parsed';
}

let last = Promise.resolve();

process.on('message', ({ reader, file, text }: Job) => {
  last = last.then(async () => {
    const answer: Answer = await READERS[reader](text, file).then(
      (value) => ({ value }),
      (error) => ({ problem: problemOf(error) }),
    );
    // The answer must be out before the next file has its chance to crash the process.
    await new Promise((sent) => process.send?.(answer, sent));
  });
});
