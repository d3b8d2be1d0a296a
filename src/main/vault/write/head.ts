// `completed.md` grows for years and gains lines only at its top, so filing an action need not read all of it.
import { isUtf8 } from 'node:buffer';
import fs from 'node:fs';
import { KB } from '../../../shared/limits.ts';
import { readFrontMatter } from '../format/front-matter.ts';
import { isBlank, splitFileLines } from '../format/lines.ts';

const HEAD_BYTES = 32 * KB;

// A title, and the lines below a new one by which undo finds it again.
const MIN_BODY_LINES = 5;

/** The first lines of a long file, or undefined if they do not settle where its body begins. */
export function readHead(file: string, size: number): string | undefined {
  if (size <= HEAD_BYTES) return undefined;
  const buffer = Buffer.alloc(HEAD_BYTES);
  const descriptor = fs.openSync(file, 'r');
  try {
    fs.readSync(descriptor, buffer);
  } finally {
    fs.closeSync(descriptor);
  }
  const bytes = buffer.subarray(0, buffer.lastIndexOf('\n') + 1);
  // UTF-16 can pass for UTF-8 with NULs in it.
  if (!isUtf8(bytes) || bytes.includes(0)) return undefined;
  const head = bytes.toString();
  const { status, body } = readFrontMatter(head);
  const filled = splitFileLines(body).filter((line) => !isBlank(line));
  return status !== 'unclosed' && filled.length >= MIN_BODY_LINES ? head : undefined;
}
