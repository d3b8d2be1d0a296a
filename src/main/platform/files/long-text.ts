import fs from 'node:fs';
import { yieldIfDue } from '../async/slices.ts';

export const CHUNK_CHARS = 1_000_000;

/** Chunks that can each be encoded in a few milliseconds. None ends between the halves of a surrogate pair. */
export function* splitIntoChunks(text: string): Generator<string> {
  for (let start = 0, end = 0; start < text.length; start = end) {
    end = start + CHUNK_CHARS;
    if ((text.codePointAt(end - 1) ?? 0) > 0xffff) end++;
    yield text.slice(start, end);
  }
}

/** `writeFileSync` for a text of any length, which lets the event loop turn meanwhile. */
export async function writeLongText(file: string, text: string): Promise<void> {
  const descriptor = fs.openSync(file, 'w');
  try {
    for (const chunk of splitIntoChunks(text)) {
      await yieldIfDue();
      fs.writeFileSync(descriptor, chunk);
    }
  } finally {
    fs.closeSync(descriptor);
  }
}
