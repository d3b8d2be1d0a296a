import path from 'node:path';
import { messageOf, TarmacError } from '../../../shared/errors.ts';
import type { InputOf } from '../../../shared/operations/index.ts';
import type { Evidence } from '../../../shared/operations/landing.ts';
import type { Changes } from '../../../shared/run/changes.ts';
import { listWaitingApprovals } from '../../../shared/run/state.ts';
import { listFolder, readText } from '../../platform/files/read.ts';
import { getRunFolders } from '../../platform/system/run-folders.ts';
import { type Run, readChanges } from '../../workflows/index.ts';
import type { RunsContext } from '../context/context.ts';
import { type AskingNode, findAskingNodes, listGateAnswers } from './asking-nodes.ts';
import { readRunResults } from './run-results.ts';

const MAX_ARTIFACTS = 50;

function readMarkdownArtifacts(folder: string): Evidence['plan'] {
  const names = listFolder(folder)
    .filter((name) => /\.md$/i.test(name))
    .sort();
  const shown = names.slice(0, MAX_ARTIFACTS).map((title) => {
    try {
      return { title, text: readText(path.join(folder, title)) ?? '' };
    } catch (error) {
      return { title, text: `This file cannot be shown: ${messageOf(error)}` };
    }
  });
  const more = names.length - shown.length;
  return more > 0 ? [...shown, { title: 'More files', text: `${more} more are in ${folder}` }] : shown;
}

/** The files as they were when the gate was last answered, if it has been. */
function findLastRound({ run: { state }, nodeId }: AskingNode) {
  const request = listGateAnswers(state, nodeId).at(-1)?.request ?? 0;
  return state.snapshots?.findLast(({ gate, seq }) => gate === nodeId && seq < request);
}

async function readGateChanges({ home }: RunsContext, asker: AskingNode) {
  const before = findLastRound(asker);
  try {
    const changes = await readChanges(home, asker.run, 'start', true);
    return { changes, sinceLastRound: before && (await readChanges(home, asker.run, before, true)) };
  } catch (error) {
    return { changesProblem: messageOf(error) };
  }
}

type GateFiles = Pick<Evidence, 'changes' | 'sinceLastRound' | 'changesProblem'> & { artifacts: Evidence['plan'] };

export const getGateNoteName = (nodeId: string): string => `gate ${nodeId}`;

export const readArtifacts = ({ home }: RunsContext, { record, remoteMachine }: Run) =>
  remoteMachine ? [] : readMarkdownArtifacts(getRunFolders(home, record.id).artifacts);

/** The part of the evidence that is read from the run's files. */
export async function readGateFiles(runs: RunsContext, asker: AskingNode): Promise<GateFiles> {
  const { remoteMachine } = asker.run;
  if (!remoteMachine) return { artifacts: readArtifacts(runs, asker.run), ...(await readGateChanges(runs, asker)) };
  const note = (await remoteMachine.note(getGateNoteName(asker.nodeId))) as GateFiles | undefined;
  return note ?? { artifacts: [], changesProblem: `The run's files are on ${remoteMachine.host}` };
}

export async function readRunChanges(
  runs: RunsContext,
  input: InputOf<'get_run_changes'>,
): Promise<Changes | undefined> {
  const { run_id, since = 'start', node_id, path: only } = input;
  const asker = node_id === undefined ? undefined : (await findAskingNodes(runs, run_id, node_id))[0];
  const from = since === 'last_round' ? asker && findLastRound(asker) : since;
  if (!from) throw new TarmacError('invalid_input', 'For last_round, node_id must name a gate that has been answered');
  const run = asker?.run ?? (await runs.engine.readRun(run_id, false));
  if (!run.remoteMachine) return readChanges(runs.home, run, from, only === undefined ? true : { path: only });

  const gate =
    asker?.nodeId ?? listWaitingApprovals(run.state).find(({ kind, runId }) => kind === 'gate' && !runId)?.nodeId;
  const noted: Partial<GateFiles> =
    gate === undefined ? await readRunResults(runs.home, run) : await readGateFiles(runs, { run, nodeId: gate });
  if (noted.changesProblem || only !== undefined)
    throw new TarmacError('unavailable', `The run's files are on ${run.remoteMachine.host}. Look at them there.`);
  return since === 'last_round' ? noted.sinceLastRound : noted.changes;
}
