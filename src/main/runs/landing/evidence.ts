// What led up to a question, gathered the same way for any workflow.

import fs from 'node:fs';
import path from 'node:path';
import { z } from 'zod';
import { messageOf, TarmacError } from '../../../shared/errors.ts';
import type { InputOf, OutputOf } from '../../../shared/operations/index.ts';
import type { Changes } from '../../../shared/run/changes.ts';
import { type NodeProgress, type RunState, waitingApprovals } from '../../../shared/run/state.ts';
import { readText, unlessMissing } from '../../platform/files.ts';
import {
  foldersOf,
  graphOf,
  isAiNode,
  kindOf,
  loadWorktrees,
  parseJson,
  type Run,
  skippedOnApproval,
  upstreamIn,
  type Vertex,
} from '../../workflows/index.ts';
import { cutOutput } from '../outputs.ts';
import type { Runs } from '../runs.ts';
import { remainsOf } from './remains.ts';

type Evidence = OutputOf<'get_evidence'>;

interface Asker {
  run: Run;
  nodeId: string;
}

const MOST_ARTIFACTS = 50;

/** A node that fails stops the work, so one that runs a check and lets the run go on reports it in this form. */
const reportedCheck = z.object({ exit_code: z.int().nullable(), output: z.string() });

/** The node that asks and, if that is in a child run, the `workflow` node that it is asked through. */
async function askers({ engine }: Runs, runId: string, nodeId: string): Promise<[Asker, ...Asker[]]> {
  const asker = await engine.asker(runId, nodeId);
  if (!asker.run.state.nodes.has(asker.nodeId)) throw new TarmacError('not_found', `The run has no node '${nodeId}'`);
  if (asker.run.record.id === runId) return [asker];
  const run = await engine.look(runId);
  const through = [...run.state.nodes.keys()].filter((id) => nodeId.startsWith(`${id}/`));
  return [asker, ...through.map((id) => ({ run, nodeId: id }))];
}

function markdownArtifacts(folder: string): Evidence['plan'] {
  const names = (unlessMissing(() => fs.readdirSync(folder)) ?? []).filter((name) => /\.md$/i.test(name)).sort();
  const shown = names.slice(0, MOST_ARTIFACTS).map((title) => {
    try {
      return { title, text: readText(path.join(folder, title)) ?? '' };
    } catch (error) {
      return { title, text: `This file cannot be shown: ${messageOf(error)}` };
    }
  });
  const more = names.length - shown.length;
  return more > 0 ? [...shown, { title: 'More files', text: `${more} more are in ${folder}` }] : shown;
}

function checkOf(runId: string, nodeId: string, { state, output, error }: NodeProgress): Evidence['checks'][number] {
  const reported = reportedCheck.safeParse(parseJson(output)).data;
  if (reported) {
    const { exit_code: exitCode } = reported;
    const stands = exitCode === null ? 'skipped' : exitCode === 0 ? 'completed' : 'failed';
    return { nodeId, state: stands, exitCode: exitCode ?? undefined, output: cutOutput(reported.output, runId) };
  }
  const failedWith = error?.match(/^\S+ ended with exit (\d+)/)?.[1];
  const exitCode = state === 'completed' ? 0 : failedWith === undefined ? undefined : Number(failedWith);
  return { nodeId, state, exitCode, output: cutOutput(output, runId), error };
}

/** The newest word comes first. */
function aroundNode({ run: { record, state }, nodeId }: Asker, artifacts: Evidence['plan']) {
  const graph = graphOf(record);
  const dependsOn = upstreamIn(graph);
  const own = graph.vertices.get(nodeId);
  // A group's body comes before all that the group does, its own question between iterations included.
  const precedes = (earlier: Vertex | undefined, later: Vertex | undefined): boolean =>
    !!earlier &&
    !!later &&
    (dependsOn(later, earlier) || earlier.level.group === later || precedes(earlier.level.group, later));
  const steps = [...graph.vertices.values()].flatMap((vertex) => {
    const progress = state.nodes.get(vertex.id);
    return progress ? { vertex, id: vertex.id, progress } : [];
  });
  const answers = steps.filter(({ vertex }) => isAiNode(vertex.node));
  const skipped = own && skippedOnApproval(own);
  const isSkipped = (vertex: Vertex | undefined): boolean =>
    !!vertex && (!!skipped?.has(vertex.id) || isSkipped(vertex.level.group));
  const { rejections, rework = '', lastIteration } = state.nodes.get(nodeId) ?? {};

  return {
    plan: [
      { title: `Revision ${rejections}`, text: rework },
      { title: `Iteration ${lastIteration?.iteration}`, text: lastIteration?.output ?? '' },
      // What the last answer set off, in a group that has come round to the gate again.
      ...answers
        .filter(({ vertex }) => precedes(own, vertex))
        .map(({ id, progress }) => ({ title: id, text: progress.previous?.output ?? '' })),
      ...artifacts,
      ...answers
        .filter(({ vertex }) => precedes(vertex, own))
        .map(({ id, progress }) => ({ title: id, text: progress.output })),
    ],
    checks: steps
      .filter(({ vertex }) => ['bash', 'script'].includes(kindOf(vertex.node)) && precedes(vertex, own))
      .map(({ id, progress }) => checkOf(record.id, id, progress)),
    next: steps.filter(({ vertex }) => !vertex.body && precedes(own, vertex) && !isSkipped(vertex)).map(({ id }) => id),
  };
}

const answersTo = ({ decisions }: RunState, gate: string) =>
  decisions.filter(({ nodeId, kind }) => nodeId === gate && kind === 'gate');

/** The files as they were when the gate was last answered, if it has been. */
function lastRound({ run: { state }, nodeId }: Asker) {
  const request = answersTo(state, nodeId).at(-1)?.request ?? 0;
  return state.snapshots?.findLast(({ gate, seq }) => gate === nodeId && seq < request);
}

async function changesAt({ home }: Runs, asker: Asker) {
  const { changesOf } = await loadWorktrees();
  const before = lastRound(asker);
  try {
    const changes = await changesOf(home, asker.run, 'start', true);
    return { changes, sinceLastRound: before && (await changesOf(home, asker.run, before, true)) };
  } catch (error) {
    return { changesProblem: messageOf(error) };
  }
}

type Files = Pick<Evidence, 'changes' | 'sinceLastRound' | 'changesProblem'> & { artifacts: Evidence['plan'] };

export const gateNote = (nodeId: string): string => `gate ${nodeId}`;

const artifactsOf = ({ home }: Runs, { record, elsewhere }: Run) =>
  elsewhere ? [] : markdownArtifacts(foldersOf(home, record.id).artifacts);

/** The part of the evidence that is read from the run's files. */
export async function filesAt(runs: Runs, asker: Asker): Promise<Files> {
  const { elsewhere } = asker.run;
  if (!elsewhere) return { artifacts: artifactsOf(runs, asker.run), ...(await changesAt(runs, asker)) };
  const note = (await elsewhere.note(gateNote(asker.nodeId))) as Files | undefined;
  return note ?? { artifacts: [], changesProblem: `The run's files are on ${elsewhere.host}` };
}

export async function evidenceFor(runs: Runs, runId: string, nodeId: string): Promise<Evidence> {
  const chain = await askers(runs, runId, nodeId);
  const [asker] = chain;
  const { artifacts, ...changed } = await filesAt(runs, asker);
  const parts = chain.map((link) => aroundNode(link, link === asker ? artifacts : artifactsOf(runs, link.run)));
  const seen = new Set(['']);
  return {
    plan: parts.flatMap(({ plan }) => plan).filter(({ text }) => !seen.has(text.trim()) && seen.add(text.trim())),
    ...changed,
    round: answersTo(asker.run.state, asker.nodeId).length + 1,
    checks: parts.flatMap(({ checks }) => checks),
    next: parts.flatMap(({ next }) => next),
  };
}

export async function runChanges(runs: Runs, input: InputOf<'get_run_changes'>): Promise<Changes | undefined> {
  const { run_id, since = 'start', node_id, path: only } = input;
  const { changesOf } = await loadWorktrees();
  const asker = node_id === undefined ? undefined : (await askers(runs, run_id, node_id))[0];
  const from = since === 'last_round' ? asker && lastRound(asker) : since;
  if (!from) throw new TarmacError('invalid_input', 'For last_round, node_id must name a gate that has been answered');
  const run = asker?.run ?? (await runs.engine.look(run_id, false));
  if (!run.elsewhere) return changesOf(runs.home, run, from, only === undefined ? true : { path: only });

  const gate =
    asker?.nodeId ?? waitingApprovals(run.state).find(({ kind, runId }) => kind === 'gate' && !runId)?.nodeId;
  const noted: Partial<Files> =
    gate === undefined ? await remainsOf(runs.home, run) : await filesAt(runs, { run, nodeId: gate });
  if (noted.changesProblem || only !== undefined)
    throw new TarmacError('unavailable', `The run's files are on ${run.elsewhere.host}. Look at them there.`);
  return since === 'last_round' ? noted.sinceLastRound : noted.changes;
}
