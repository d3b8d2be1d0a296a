// What Tarmac itself adds to a node's log.
import fs from 'node:fs';
import { escapeMarks, formatLogPart } from '../../../../shared/run/log.ts';
import { yieldIfDue } from '../../../platform/async/slices.ts';
import { splitIntoChunks } from '../../../platform/files/long-text.ts';
import { listEnclosingGroups } from '../../format/graph/graph.ts';
import type { NodeContext } from '../ports/node-runner.ts';

export function appendLog(file: string, text: string | Buffer): void {
  try {
    fs.appendFileSync(file, text);
  } catch {
    // A log that cannot be written must not fail the node.
  }
}

export async function logStdout(file: string, text: string): Promise<void> {
  let before: string | undefined;
  for (const piece of splitIntoChunks(text)) {
    await yieldIfDue();
    appendLog(file, before === undefined ? formatLogPart({ kind: 'stdout', text: piece }) : escapeMarks(piece, before));
    before = piece.at(-1);
  }
}

/** Writes a separator, if the node has logged before. */
export function markStart({ logFile, vertex, progress, log }: NodeContext, attempt: number): void {
  if (!fs.statSync(logFile, { throwIfNoEntry: false })?.size) return;
  const rounds = listEnclosingGroups(vertex).map(({ id }) => log.state.nodes.get(id)?.iteration ?? 1);
  const words = [
    rounds.some((round) => round > 1) && `Round ${rounds.join('.')}`,
    progress.rejections > 0 && `Revision ${progress.rejections}`,
    attempt > 1 && `Attempt ${attempt}`,
  ];
  appendLog(logFile, formatLogPart({ kind: 'start', title: words.filter(Boolean).join(', ') || 'Started again' }));
}
