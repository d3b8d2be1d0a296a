// A folder for each run. `events.jsonl` is the truth; `run.json` holds the record and the head as of some length of it.

import fs from 'node:fs';
import path from 'node:path';
import { TarmacError } from '../../../../shared/errors.ts';
import { LIVE_STATUSES, type RunEvent } from '../../../../shared/run/events.ts';
import { yieldIfDue } from '../../../platform/async/slices.ts';
import { writeAtomically } from '../../../platform/files/atomic-file.ts';
import { digest, safeFileName } from '../../../platform/files/digest.ts';
import { diskUsage } from '../../../platform/files/disk-usage.ts';
import { assertReadableVersion } from '../../../platform/files/format-version.ts';
import { withLock } from '../../../platform/files/lock.ts';
import { ignoreMissing, listFolder, readText } from '../../../platform/files/read.ts';
import { removeTree } from '../../../platform/files/remove-tree.ts';
import { loadLruCache } from '../../../platform/system/heavy-packages.ts';
import {
  advanceHead,
  createHead,
  FolderLocked,
  getLockedFolder,
  type RunFilter,
  type RunHead,
  type RunRecord,
  type RunStore,
  withOutput,
} from '../contract/contract.ts';
import { withOutputParts } from '../contract/output-parts.ts';
import { rowsToNotes } from '../contract/rows.ts';
import { createChangeSignal } from './change-signal.ts';
import { readEventLines, writeEventLines } from './event-file.ts';
import { createFileLeases } from './file-leases.ts';

/** In `.version` for the layout of the whole store, and in each `run.json` for that run. */
const FORMAT_VERSION = 2;
const MAX_CACHED_RUNS = 50;

interface ReadPosition {
  head: RunHead;
  eventBytes: number;
}

interface RunFile extends ReadPosition {
  version: number;
  record: RunRecord;
}

export async function openFileStore(folder: string): Promise<RunStore> {
  const root = path.resolve(folder);
  const getRunPath = (runId: string, ...parts: string[]) => path.join(root, safeFileName(runId), ...parts);
  const holderFile = (folder: string) => path.join(root, '.locks', `folder-${digest(folder)}`);
  const versionFile = path.join(root, '.version');
  /** Undefined until the first write. */
  function checkedVersion(): string | undefined {
    const version = readText(versionFile);
    if (version) assertReadableVersion(root, Number(version), FORMAT_VERSION);
    return version;
  }
  checkedVersion();
  const withWriteLock = <T>(write: () => T | Promise<T>) =>
    withLock(path.join(root, '.locks', 'store'), async () => {
      if (Number(checkedVersion()) !== FORMAT_VERSION) await writeAtomically(versionFile, `${FORMAT_VERSION}\n`);
      return write();
    });
  const { announce, watch } = createChangeSignal(path.join(root, '.locks'));
  const writeAndAnnounce = <T>(write: () => T | Promise<T>) => withWriteLock(write).finally(announce);
  const noteFile = (runId: string, name: string) => getRunPath(runId, 'notes', `${safeFileName(name)}.json`);
  const isStored = (runId: string) => fs.existsSync(getRunPath(runId, 'run.json'));
  const { forget, ...leases } = createFileLeases(path.join(root, '.locks'), isStored);
  const { LRUCache } = await loadLruCache();
  /** The runs last used, so that each append or poll reads only what is new. `ends` gives an offset by `seq`. */
  const recent = new LRUCache<string, RunFile & { ends: number[] }>({ max: MAX_CACHED_RUNS });
  /** Every run's head as last listed, so that a listing reads only the runs whose events have grown since. */
  const listed = new Map<string, ReadPosition>();

  function readRunFile(runId: string): RunFile | undefined {
    const file = getRunPath(runId, 'run.json');
    let run: RunFile | undefined;
    try {
      run = ignoreMissing(() => JSON.parse(fs.readFileSync(file, 'utf8')));
    } catch (error) {
      if (!(error instanceof SyntaxError)) throw error;
      throw new TarmacError('io_error', `${file} is damaged: ${error.message}. Move its folder out of ${root}.`);
    }
    if (run) assertReadableVersion(file, run.version, FORMAT_VERSION);
    return run;
  }

  function catchUp<Run extends ReadPosition>(run: Run): Run {
    const lines = readEventLines(getRunPath(run.head.id, 'events.jsonl'), run.eventBytes);
    return Object.assign(run, {
      head: advanceHead(
        run.head,
        lines.map(({ event }) => event),
      ),
      eventBytes: lines.at(-1)?.end ?? run.eventBytes,
    });
  }

  function listStoredIds(): Set<string> {
    const ids = new Set(listFolder(root));
    for (const runId of listed.keys()) if (!ids.has(runId)) listed.delete(runId);
    return ids;
  }

  function readPosition(runId: string): ReadPosition | undefined {
    const known = listed.get(runId);
    const eventsFile = getRunPath(runId, 'events.jsonl');
    if (known && ignoreMissing(() => fs.statSync(eventsFile).size) === known.eventBytes) return known;
    const run = readRunFile(runId);
    return run && catchUp({ head: run.head, eventBytes: run.eventBytes });
  }

  function readCached(runId: string) {
    if (!isStored(runId)) return undefined;
    const found = recent.get(runId) ?? readRunFile(runId);
    if (!found) return undefined;
    const run = { ends: [0], ...found };

    recent.set(runId, run);

    return run;
  }

  function findFolderHolder(folder: string): string | undefined {
    const lastTaker = ignoreMissing(() => fs.readFileSync(holderFile(folder), 'utf8'));
    const run = lastTaker ? readRunFile(lastTaker) : undefined;
    return run && LIVE_STATUSES.includes(catchUp(run).head.status) ? lastTaker : undefined;
  }

  async function write({ head: before, eventBytes: offset, record }: RunFile, events: readonly RunEvent[]) {
    const head = advanceHead(before, events);
    const folder = getLockedFolder(record);
    if (folder && LIVE_STATUSES.includes(head.status) && !LIVE_STATUSES.includes(before.status)) {
      const holder = findFolderHolder(folder);
      if (holder) throw new FolderLocked(folder, holder);
      await writeAtomically(holderFile(folder), head.id);
    }
    fs.mkdirSync(getRunPath(head.id), { recursive: true });
    for (const { type, nodeId, data } of events) {
      if (type === 'node_completed')
        await writeAtomically(
          getRunPath(head.id, 'outputs', `${safeFileName(nodeId)}.json`),
          JSON.stringify({
            nodeId,
            ...('outputParts' in data ? { outputParts: data.outputParts } : { output: data.output }),
          }),
        );
    }
    const eventBytes = writeEventLines(getRunPath(head.id, 'events.jsonl'), offset, events);
    if (before.seq === 0 || head.status !== before.status) {
      const run: RunFile = { version: FORMAT_VERSION, head, eventBytes, record };
      await writeAtomically(getRunPath(head.id, 'run.json'), `${JSON.stringify(run, null, 2)}\n`);
    }
  }

  async function list({ ids, statuses, unsettled, limit = Number.POSITIVE_INFINITY }: RunFilter = {}) {
    const heads: RunHead[] = [];
    for (const runId of [...(ids ? new Set(ids) : listStoredIds())].sort().reverse()) {
      if (heads.length >= limit) break;
      const progress = readPosition(runId);
      if (!progress) continue;
      listed.set(runId, progress);
      const { head } = progress;
      if ((statuses?.includes(head.status) ?? true) && (!unsettled || head.unsettled)) heads.push(head);
      await yieldIfDue();
    }
    return heads;
  }

  return withOutputParts({
    ...leases,
    watch,
    findFolderHolder: async (folder) => findFolderHolder(folder),
    readRecord: async (runId) => readCached(runId)?.record,
    create: (record, events) =>
      writeAndAnnounce(() =>
        write({ version: FORMAT_VERSION, head: createHead(record), eventBytes: 0, record }, events),
      ),
    append: (runId, events) =>
      writeAndAnnounce(async () => {
        const run = readCached(runId);
        if (!run || catchUp(run).head.seq + 1 !== events[0]?.seq) return false;
        await write(run, events);
        return true;
      }),
    async readEvents(runId, seq, outputs) {
      const ends = readCached(runId)?.ends;
      if (!ends) return [];
      const lines = readEventLines(getRunPath(runId, 'events.jsonl'), ends[Math.min(seq, ends.length - 1)] ?? 0);
      for (const { event, end } of lines) ends[event.seq] = end;
      return lines.filter(({ event }) => event.seq > seq).map(({ event }) => (outputs ? event : withOutput(event, '')));
    },
    list,
    count: async (statuses) => (await list({ statuses })).length,
    writeNote: (runId, name, value) =>
      withWriteLock(async () => {
        if (isStored(runId)) await writeAtomically(noteFile(runId, name), JSON.stringify(value));
      }),
    async readNotes(runIds, name) {
      const rows = runIds.flatMap((run_id) => {
        const value = ignoreMissing(() => fs.readFileSync(noteFile(run_id, name), 'utf8'));
        return value === undefined ? [] : { run_id, value };
      });
      return rowsToNotes(rows);
    },
    delete: (runId) =>
      writeAndAnnounce(async () => {
        // Without this file the folder is no run, even if the rest outlives a crash.
        fs.rmSync(getRunPath(runId, 'run.json'), { force: true });
        await removeTree(getRunPath(runId));
        forget(runId);
      }),
    size: () => diskUsage([root]),
    compact: async () => {},
    close: async () => recent.clear(),
  });
}
