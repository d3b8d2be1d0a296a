import fs from 'node:fs';
import { TarmacError } from '../../../../shared/errors.ts';
import type { RunEvent } from '../../../../shared/run/events.ts';
import { ignoreMissing } from '../../../platform/files/read.ts';

const NEWLINE = 0x0a;

export interface EventLine {
  event: RunEvent;
  /** The offset just past the line. */
  end: number;
}

/** The events from a byte offset on. A last line without its newline was torn by a crash, and is no event. */
export function readEventLines(file: string, offset: number): EventLine[] {
  const descriptor = ignoreMissing(() => fs.openSync(file, 'r'));
  if (descriptor === undefined) return [];
  let bytes: Buffer;
  try {
    bytes = Buffer.allocUnsafe(Math.max(0, fs.fstatSync(descriptor).size - offset));
    bytes = bytes.subarray(0, fs.readSync(descriptor, bytes, 0, bytes.length, offset));
  } finally {
    fs.closeSync(descriptor);
  }

  const lines: EventLine[] = [];
  for (let start = 0, end = bytes.indexOf(NEWLINE); end >= 0; start = end + 1, end = bytes.indexOf(NEWLINE, start)) {
    try {
      lines.push({ event: JSON.parse(bytes.toString('utf8', start, end)), end: offset + end + 1 });
    } catch {
      throw new TarmacError('io_error', `${file} is damaged: the line at byte ${offset + start} is not an event`);
    }
  }
  return lines;
}

/** Writes events at `offset`, over any torn line there, and returns the new length. */
export function writeEventLines(file: string, offset: number, events: readonly RunEvent[]): number {
  const text = events.map((event) => `${JSON.stringify(event)}\n`).join('');
  const descriptor = fs.openSync(file, 'a');
  try {
    // By path, since Windows lets no descriptor for appending shorten its file.
    fs.truncateSync(file, offset);
    fs.appendFileSync(descriptor, text);
    fs.fdatasyncSync(descriptor);
  } finally {
    fs.closeSync(descriptor);
  }
  return offset + Buffer.byteLength(text);
}
