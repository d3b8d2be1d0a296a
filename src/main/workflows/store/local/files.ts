// A folder for each run. `events.jsonl` is the truth; `run.json` holds the record and the head as of some length of it.

import fs from 'node:fs';
import path from 'node:path';
import { LRUCache } from 'lru-cache';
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
import {
  FolderLocked,
  firstHead,
  headAfter,
  lockedFolder,
  type RunFilter,
  type RunHead,
  type RunRecord,
  type RunStore,
  withOutput,
} from '../contract/contract.ts';
import { withOutputParts } from '../contract/output-parts.ts';
import { notesOf } from '../contract/rows.ts';
import { changeSignal } from './change-signal.ts';
import { readEventLines, writeEventLines } from './event-file.ts';
import { fileLeases } from './file-leases.ts';

/** In `.version` for the layout of the whole store, and in each `run.json` for that run. */
const FORMAT_VERSION = 2;
const REMEMBERED_RUNS = 50;

interface Progress {
  head: RunHead;
  eventBytes: number;
}

interface RunFile extends Progress {
  version: number;
  record: RunRecord;
}

export function openFileStore(folder: string): RunStore {
  const root = path.resolve(folder);
  const pathOf = (runId: string, ...parts: string[]) => path.join(root, safeFileName(runId), ...parts);
  const holderFile = (folder: string) => path.join(root, '.locks', `folder-${digest(folder)}`);
  const versionFile = path.join(root, '.version');
  /** Undefined until the first write. */
  function checkedVersion(): string | undefined {
    const version = readText(versionFile);
    if (version) assertReadableVersion(root, Number(version), FORMAT_VERSION);
    return version;
  }
  checkedVersion();
  const writing = <T>(write: () => T | Promise<T>) =>
    withLock(path.join(root, '.locks', 'store'), async () => {
      if (Number(checkedVersion()) !== FORMAT_VERSION) await writeAtomically(versionFile, `${FORMAT_VERSION}\n`);
      return write();
    });
  const { announce, watch } = changeSignal(path.join(root, '.locks'));
  const changing = <T>(write: () => T | Promise<T>) => writing(write).finally(announce);
  const noteFile = (runId: string, name: string) => pathOf(runId, 'notes', `${safeFileName(name)}.json`);
  const isStored = (runId: string) => fs.existsSync(pathOf(runId, 'run.json'));
  const { forget, ...leases } = fileLeases(path.join(root, '.locks'), isStored);
  /** The runs last used, so that each append or poll reads only what is new. `ends` gives an offset by `seq`. */
  const recent = new LRUCache<string, RunFile & { ends: number[] }>({ max: REMEMBERED_RUNS });
  /** Every run's head as last listed, so that a listing reads only the runs whose events have grown since. */
  const listed = new Map<string, Progress>();

  function readRunFile(runId: string): RunFile | undefined {
    const file = pathOf(runId, 'run.json');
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

  function caughtUp<Run extends Progress>(run: Run): Run {
    const lines = readEventLines(pathOf(run.head.id, 'events.jsonl'), run.eventBytes);
    return Object.assign(run, {
      head: headAfter(
        run.head,
        lines.map(({ event }) => event),
      ),
      eventBytes: lines.at(-1)?.end ?? run.eventBytes,
    });
  }

  function storedIds(): Set<string> {
    const ids = new Set(listFolder(root));
    for (const runId of listed.keys()) if (!ids.has(runId)) listed.delete(runId);
    return ids;
  }

  function progressOf(runId: string): Progress | undefined {
    const known = listed.get(runId);
    const eventsFile = pathOf(runId, 'events.jsonl');
    if (known && ignoreMissing(() => fs.statSync(eventsFile).size) === known.eventBytes) return known;
    const run = readRunFile(runId);
    return run && caughtUp({ head: run.head, eventBytes: run.eventBytes });
  }

  function remember(runId: string) {
    if (!isStored(runId)) return undefined;
    const found = recent.get(runId) ?? readRunFile(runId);
    if (!found) return undefined;
    const run = { ends: [0], ...found };

    recent.set(runId, run);

    return run;
  }

  function holderOf(folder: string): string | undefined {
    const lastTaker = ignoreMissing(() => fs.readFileSync(holderFile(folder), 'utf8'));
    const run = lastTaker ? readRunFile(lastTaker) : undefined;
    return run && LIVE_STATUSES.includes(caughtUp(run).head.status) ? lastTaker : undefined;
  }

  async function write({ head: before, eventBytes: offset, record }: RunFile, events: readonly RunEvent[]) {
    const head = headAfter(before, events);
    const folder = lockedFolder(record);
    if (folder && LIVE_STATUSES.includes(head.status) && !LIVE_STATUSES.includes(before.status)) {
      const holder = holderOf(folder);
      if (holder) throw new FolderLocked(folder, holder);
      await writeAtomically(holderFile(folder), head.id);
    }
    fs.mkdirSync(pathOf(head.id), { recursive: true });
    for (const { type, nodeId, data } of events) {
      if (type === 'node_completed')
        await writeAtomically(
          pathOf(head.id, 'outputs', `${safeFileName(nodeId)}.json`),
          JSON.stringify({
            nodeId,
            ...('outputParts' in data ? { outputParts: data.outputParts } : { output: data.output }),
          }),
        );
    }
    const eventBytes = writeEventLines(pathOf(head.id, 'events.jsonl'), offset, events);
    if (before.seq === 0 || head.status !== before.status) {
      const run: RunFile = { version: FORMAT_VERSION, head, eventBytes, record };
      await writeAtomically(pathOf(head.id, 'run.json'), `${JSON.stringify(run, null, 2)}\n`);
    }
  }

  async function list({ ids, statuses, unsettled, limit = Number.POSITIVE_INFINITY }: RunFilter = {}) {
    const heads: RunHead[] = [];
    for (const runId of [...(ids ? new Set(ids) : storedIds())].sort().reverse()) {
      if (heads.length >= limit) break;
      const progress = progressOf(runId);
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
    holderOf: async (folder) => holderOf(folder),
    readRecord: async (runId) => remember(runId)?.record,
    create: (record, events) =>
      changing(() => write({ version: FORMAT_VERSION, head: firstHead(record), eventBytes: 0, record }, events)),
    append: (runId, events) =>
      changing(async () => {
        const run = remember(runId);
        if (!run || caughtUp(run).head.seq + 1 !== events[0]?.seq) return false;
        await write(run, events);
        return true;
      }),
    async readEvents(runId, seq, outputs) {
      const ends = remember(runId)?.ends;
      if (!ends) return [];
      const lines = readEventLines(pathOf(runId, 'events.jsonl'), ends[Math.min(seq, ends.length - 1)] ?? 0);
      for (const { event, end } of lines) ends[event.seq] = end;
      return lines.filter(({ event }) => event.seq > seq).map(({ event }) => (outputs ? event : withOutput(event, '')));
    },
    list,
    count: async (statuses) => (await list({ statuses })).length,
    writeNote: (runId, name, value) =>
      writing(async () => {
        if (isStored(runId)) await writeAtomically(noteFile(runId, name), JSON.stringify(value));
      }),
    async readNotes(runIds, name) {
      const rows = runIds.flatMap((run_id) => {
        const value = ignoreMissing(() => fs.readFileSync(noteFile(run_id, name), 'utf8'));
        return value === undefined ? [] : { run_id, value };
      });
      return notesOf(rows);
    },
    delete: (runId) =>
      changing(async () => {
        // Without this file the folder is no run, even if the rest outlives a crash.
        fs.rmSync(pathOf(runId, 'run.json'), { force: true });
        await removeTree(pathOf(runId));
        forget(runId);
      }),
    size: () => diskUsage([root]),
    compact: async () => {},
    close: async () => recent.clear(),
  });
}
