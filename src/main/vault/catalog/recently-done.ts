// `completed.md` grows for years with its newest lines at the top, and a brief wants only the last few days of it.
import fs from 'node:fs';
import { KB } from '../../../shared/limits.ts';
import { MAX_VAULT_FILE_BYTES, MAX_VAULT_FILE_LINES } from '../../../shared/vault/limits.ts';
import type { Sliceable } from '../../platform/async/slices.ts';
import { doneSincePattern } from '../format/day-patterns.ts';
import { readFrontMatter } from '../format/front-matter.ts';
import { mayHaveFence } from '../format/markdown.ts';
import { decodeInSlices, type FileContent, isSameStamp, readContentInSlices, tryStat } from './file-content.ts';

const CHUNK_BYTES = 32 * KB;

function countChar(char: string, text: string): number {
  let count = 0;
  for (let at = text.indexOf(char); at >= 0; at = text.indexOf(char, at + 1)) count++;
  return count;
}

/** Leaves a bare bullet, which keeps the line numbers, for each older line that has no notes and can open no fence. */
function withoutOldLines(recent: RegExp): (text: string) => string {
  const oldLine = new RegExp(String.raw`\n- \[x(?!${recent.source})\] [^\r\n✅\x60~]*(?=\r?\n-)`, 'g');
  return (text) => text.replace(oldLine, '\n-');
}

/** Every line is looked at, since a person may have put one anywhere. Undefined if the file may be illegible. */
function* readToLastMatch(descriptor: number, pattern: RegExp): Sliceable<string | undefined> {
  const buffer = Buffer.allocUnsafe(CHUNK_BYTES);
  let [end, lineEndings] = [0, 0];
  for (let position = 0, size = CHUNK_BYTES; size === CHUNK_BYTES; ) {
    size = fs.readSync(descriptor, buffer, 0, CHUNK_BYTES, position);
    const length = size < CHUNK_BYTES ? size : buffer.lastIndexOf('\n') + 1;
    const lines = buffer.toString('latin1', 0, length);
    lineEndings += countChar('\n', lines) + countChar('\r', lines);
    if ((length === 0 && size > 0) || lines.includes('\0') || lineEndings >= MAX_VAULT_FILE_LINES) return undefined;
    position += length;
    if (end === 0 || pattern.test(lines)) end = position;
    yield;
  }
  const head = Buffer.allocUnsafe(end);
  return yield* decodeInSlices(head.subarray(0, fs.readSync(descriptor, head, 0, end, 0)), withoutOldLines(pattern));
}

function* readHead(file: string, since: string): Sliceable<string | undefined> {
  let descriptor: number | undefined;
  try {
    descriptor = fs.openSync(file, 'r');
    return yield* readToLastMatch(descriptor, doneSincePattern(since));
  } catch {
    // Reading it whole will name the trouble.
    return undefined;
  } finally {
    if (descriptor !== undefined) fs.closeSync(descriptor);
  }
}

/** A text that has the lines done on or after that day, each in its place, and little of the rest. */
export function* readDoneSince(file: string, stats: fs.Stats, since: string): Sliceable<FileContent> {
  const isLong = stats.size > CHUNK_BYTES && stats.size <= MAX_VAULT_FILE_BYTES;
  const text = isLong ? yield* readHead(file, since) : undefined;
  // Where code or front matter ends can depend on the lines further down.
  const isSelfContained = text && !mayHaveFence({ text }) && readFrontMatter(text).status !== 'unclosed';
  return isSelfContained && isSameStamp(stats, tryStat(file)) ? { text } : yield* readContentInSlices(file, stats);
}
