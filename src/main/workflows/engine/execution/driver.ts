// Carries a running run on until it stops: asks the scheduler, stores its answer, and sets nodes to work.

import { setMaxListeners } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { messageOf, TarmacError } from '../../../../shared/errors.ts';
import { isDriven } from '../../../../shared/run/custody.ts';
import type { NewEvent, RunEvent } from '../../../../shared/run/events.ts';
import { foreseen } from '../../../../shared/run/fold.ts';
import type { RunState, Standing } from '../../../../shared/run/state.ts';
import type { EnginePorts } from '../ports/deps.ts';
import type { Drive } from '../ports/node-runner.ts';
import type { Decide, RunLog } from '../run/run-log.ts';
import { buildGraph } from '../scheduling/graph.ts';
import { conclusion, nextSteps, stoppedEarly } from '../scheduling/scheduler.ts';
import { openWorkspace, type Workspace } from '../workspace/workspace.ts';
import { runNode } from './run-node.ts';

/** How soon an answer or a cancel from another process is noticed. */
const POLL_MS = 100;

/** The caller holds the run's lease. When this returns or throws, none of the run's nodes is still at work. */
export async function drive(log: RunLog, deps: EnginePorts, interrupt: AbortSignal): Promise<void> {
  const { home, agents } = deps;
  const mine = log.state.drive;
  const commit = (decide: Decide) =>
    log.commit((state) => {
      if (state.drive !== mine || !isDriven(state))
        throw new TarmacError('conflict', 'this process lost its hold on the run');
      const events = decide(state);
      return deps.sharing && events.length > 0 ? [...deps.sharing.listEventsBeforeWrite(log), ...events] : events;
    });

  let workspace: Workspace;
  try {
    workspace = openWorkspace(home, log);
  } catch (error) {
    await commit(() => [{ type: 'workflow_failed', data: { error: messageOf(error) } }]);
    return;
  }
  try {
    await schedule({ log, graph: buildGraph(log.record), workspace, agents, deps, commit }, interrupt);
  } finally {
    workspace.ledger.close();
  }
}

function withEvidence(ending: NewEvent, { log, workspace }: Pick<Drive, 'log' | 'workspace'>): NewEvent {
  if (ending.type !== 'workflow_completed' || !log.record.workflow.evidence_policy?.required) return ending;
  const file = path.join(workspace.variables.ARTIFACTS_DIR ?? '', 'evidence.json');
  return fs.existsSync(file)
    ? ending
    : {
        type: 'workflow_failed',
        data: { error: `The workflow's evidence_policy requires ${file}, and no node wrote it` },
      };
}

async function schedule(shared: Omit<Drive, 'signal'>, interrupt: AbortSignal): Promise<void> {
  const { log, graph, workspace, deps, commit } = shared;
  const scene = (state: Standing) => ({ state, inputs: log.record.inputs, variables: workspace.variables });
  const stopNodes = new AbortController();
  setMaxListeners(0, stopNodes.signal);
  const context: Drive = { ...shared, signal: stopNodes.signal };
  const working = new Set<Promise<unknown>>();
  const candidates = new Set(graph.vertices.keys());
  const faults: unknown[] = [];

  const goesOn = () => faults.length === 0 && !interrupt.aborted && log.state.cancelReason === undefined;

  let stirred = true;
  let resume = () => {};
  function stir() {
    stirred = true;
    resume();
    if (!goesOn()) stopNodes.abort();
  }
  function fault(error: unknown) {
    faults.push(error);
    stir();
  }

  function freedBy({ nodeId }: NewEvent): string[] {
    if (!nodeId) return [...graph.vertices.keys()];
    const freesTurn = graph.vertices.get(nodeId)?.node.kind === 'workflow';
    return [nodeId, ...(graph.wakes.get(nodeId) ?? []), ...(freesTurn ? graph.parents : [])];
  }
  const unsubscribe = log.onEvent((event) => {
    for (const id of freedBy(event)) candidates.add(id);
    stir();
  });
  const poll = setInterval(() => void log.refresh().catch(fault), POLL_MS);
  interrupt.addEventListener('abort', stir);

  const decide: Decide = (state): NewEvent[] => {
    const steps = nextSteps(graph, scene(state), candidates);
    // Those that gave a step stay, in case another process writes first and this must be decided again.
    candidates.clear();
    for (const { nodeId = '' } of steps) candidates.add(nodeId);
    return steps.length === 0 && working.size === 0 ? [withEvidence(conclusion(state), shared)] : steps;
  };

  function setToWork(events: RunEvent[]): void {
    for (const { type, nodeId } of events) {
      if (type !== 'node_started' && type !== 'node_continued') continue;
      const work: Promise<unknown> = runNode(nodeId, context)
        .then(storeEnding)
        .catch(fault)
        .finally(() => working.delete(work) && stir());
      working.add(work);
    }
  }

  /** A node's end and the starts that follow from it share one write. */
  async function storeEnding(ending: NewEvent[]): Promise<void> {
    if (ending.length === 0) return;
    const following = (state: RunState) =>
      goesOn() ? nextSteps(graph, scene(foreseen(state, ending)), ending.flatMap(freedBy)) : [];
    setToWork(await commit((state) => [...ending, ...following(state)]));
  }

  try {
    // A queued run's folder may have moved on to another commit while it waited.
    if (log.record.worktree || (log.record.queued && log.record.startCommit)) {
      const problem = await deps.worktrees.prepareFolder(context).then(() => undefined, messageOf);
      if (problem !== undefined && goesOn()) {
        await commit(() => [{ type: 'workflow_failed', data: { error: problem } }]);
        return;
      }
    }
    while (goesOn()) {
      if (!stirred) {
        await new Promise<void>((resolve) => {
          resume = resolve;
        });
        // A node that has just been started gets its process first, and this is decided while that works.
        await nextTurn();
        continue;
      }
      stirred = false;
      const stored = await commit(decide);
      if (log.state.status !== 'running') return;
      setToWork(stored);
    }
  } finally {
    clearInterval(poll);
    interrupt.removeEventListener('abort', stir);
    stopNodes.abort();
    while (working.size > 0) await Promise.all(working);
    unsubscribe();
  }
  if (faults.length > 0) throw faults[0];
  await commit(() => [stoppedEarly(log, deps.sharing?.handBack(log))]);
}
