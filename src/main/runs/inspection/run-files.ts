// A run's logs and what it has left in its own folders.

import path from 'node:path';
import { TarmacError } from '../../../shared/errors.ts';
import { KB, MB } from '../../../shared/limits.ts';
import type { InputOf, OutputOf } from '../../../shared/operations/index.ts';
import { SETUP_LOG_ID } from '../../../shared/run/log.ts';
import { safeFileName } from '../../platform/files/digest.ts';
import { originalFs } from '../../platform/files/original-fs.ts';
import { ignoreMissing, isInside } from '../../platform/files/read.ts';
import { getRunFolders } from '../../platform/system/run-folders.ts';
import type { RunsContext } from '../context/context.ts';

const MAX_LOG_BYTES = MB;
const MAX_FILE_BYTES = 500 * KB;
const MAX_FILES = 1000;

async function requireLocalFolders({ home, engine }: RunsContext, runId: string) {
  const { record, remoteMachine } = await engine.readRun(runId, false);
  if (remoteMachine) throw new TarmacError('unavailable', `The run's logs and files are on ${remoteMachine.host}.`);
  const { logs, artifacts, own } = getRunFolders(home, record.id);
  return { logs, artifacts, folder: own };
}

/** At most `maxBytes`, ending where a character does. */
function readRange(file: string, from: number, maxBytes: number): Buffer {
  const handle = originalFs.openSync(file, 'r');
  try {
    const bytes = Buffer.alloc(maxBytes + 1);
    let end = Math.min(maxBytes, originalFs.readSync(handle, bytes, 0, bytes.length, from));
    // In UTF-8, up to three bytes of the form 10xxxxxx continue a character.
    for (let back = 0; back < 3 && end > 0 && bytes.readUInt8(end) >> 6 === 0b10; back++) end--;
    return bytes.subarray(0, end);
  } finally {
    originalFs.closeSync(handle);
  }
}

export async function readLogs(runs: RunsContext, runId: string, wanted: { node_id: string; from: number }[]) {
  const { logs } = await requireLocalFolders(runs, runId);
  let bytesLeft = MAX_LOG_BYTES;
  return wanted.flatMap(({ node_id: nodeId, from: offset }) => {
    const file = path.join(logs, `${nodeId === SETUP_LOG_ID ? 'worktree.setup' : safeFileName(nodeId)}.log`);
    const stats = ignoreMissing(() => originalFs.statSync(file));
    if (!stats?.isFile()) return [];
    const { size, mtime } = stats;
    const from = offset > size ? 0 : offset;
    const maxBytes = Math.min(bytesLeft, size - from);
    const bytes = maxBytes > 0 ? readRange(file, from, maxBytes) : Buffer.alloc(0);
    bytesLeft -= bytes.length;
    const range = { from, to: from + bytes.length, size };
    return { nodeId, path: file, text: bytes.toString(), ...range, modifiedAt: mtime.toISOString() };
  });
}

/** The shallowest first, so that a limit cuts off packages rather than the result. Links are left out. */
function* walkFiles(root: string): Generator<string> {
  const folders = [''];
  for (const folder of folders) {
    const entries = ignoreMissing(() => originalFs.readdirSync(path.join(root, folder), { withFileTypes: true })) ?? [];
    for (const entry of entries.sort((a, b) => a.name.localeCompare(b.name, 'en'))) {
      const name = path.posix.join(folder, entry.name);
      if (entry.isFile()) yield name;
      else if (entry.isDirectory() && entry.name !== '.git') folders.push(name);
    }
  }
}

export async function listFiles(runs: RunsContext, runId: string): Promise<OutputOf<'list_run_files'>> {
  const folders = await requireLocalFolders(runs, runId);
  const files: OutputOf<'list_run_files'>['files'] = [];
  for (const place of ['artifacts', 'folder'] as const) {
    for (const name of walkFiles(folders[place])) {
      if (files.length === MAX_FILES) return { files, more: true };
      const file = path.join(folders[place], name);
      files.push({ place, name, path: file, size: ignoreMissing(() => originalFs.statSync(file).size) ?? 0 });
    }
  }
  return { files, more: false };
}

export async function readFile(runs: RunsContext, { run_id, place, name }: InputOf<'read_run_file'>) {
  const root = (await requireLocalFolders(runs, run_id))[place];
  const file = ignoreMissing(() => originalFs.realpathSync(path.join(root, name)));
  const stats = file && isInside(originalFs.realpathSync(root), file) ? originalFs.statSync(file) : undefined;
  if (!file || !stats?.isFile()) throw new TarmacError('not_found', `The run has no file ${name}`);
  const bytes = readRange(file, 0, Math.min(stats.size, MAX_FILE_BYTES));
  return { text: bytes.includes(0) ? null : new TextDecoder().decode(bytes), cut: bytes.length < stats.size };
}
