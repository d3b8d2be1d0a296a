// Executes a run until it stops: asks the scheduler what is next, stores its decision, and starts the nodes.

import { setMaxListeners } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { messageOf, TarmacError } from '../../../../shared/errors.ts';
import type { NewEvent, RunEvent } from '../../../../shared/run/events.ts';
import { previewState } from '../../../../shared/run/fold.ts';
import { isDriven } from '../../../../shared/run/sharing.ts';
import type { RunState, SchedulerState } from '../../../../shared/run/state.ts';
import type { EnginePorts } from '../ports/deps.ts';
import type { DriveContext } from '../ports/node-runner.ts';
import type { Decide, RunLog } from '../run/run-log.ts';
import { buildRunGraph } from '../scheduling/graph.ts';
import { createEndEvent, createStopEvent, decideNextSteps } from '../scheduling/scheduler.ts';
import { openWorkspace, type Workspace } from '../workspace/workspace.ts';
import { runNode } from './run-node.ts';

/** How soon an answer or a cancel from another process is noticed. */
const POLL_MS = 100;

/** The caller holds the run's lease. When this returns or throws, none of the run's nodes is still at work. */
export async function driveRun(log: RunLog, deps: EnginePorts, interrupt: AbortSignal): Promise<void> {
  const { home, agents } = deps;
  const ownDrive = log.state.drive;
  const commit = (decide: Decide) =>
    log.commit((state) => {
      if (state.drive !== ownDrive || !isDriven(state))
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
    await runNodesUntilStopped({ log, graph: buildRunGraph(log.record), workspace, agents, deps, commit }, interrupt);
  } finally {
    workspace.ledger.close();
  }
}

function requireEvidence(ending: NewEvent, { log, workspace }: Pick<DriveContext, 'log' | 'workspace'>): NewEvent {
  if (ending.type !== 'workflow_completed' || !log.record.workflow.evidence_policy?.required) return ending;
  const file = path.join(workspace.variables.ARTIFACTS_DIR ?? '', 'evidence.json');
  return fs.existsSync(file)
    ? ending
    : {
        type: 'workflow_failed',
        data: { error: `The workflow's evidence_policy requires ${file}, and no node wrote it` },
      };
}

async function runNodesUntilStopped(shared: Omit<DriveContext, 'signal'>, interrupt: AbortSignal): Promise<void> {
  const { log, graph, workspace, deps, commit } = shared;
  const toSnapshot = (state: SchedulerState) => ({ state, inputs: log.record.inputs, variables: workspace.variables });
  const stopNodes = new AbortController();
  setMaxListeners(0, stopNodes.signal);
  const context: DriveContext = { ...shared, signal: stopNodes.signal };
  const working = new Set<Promise<unknown>>();
  const candidates = new Set(graph.vertices.keys());
  const faults: unknown[] = [];

  const shouldContinue = () => faults.length === 0 && !interrupt.aborted && log.state.cancelReason === undefined;

  let hasNews = true;
  let resume = () => {};
  function wake() {
    hasNews = true;
    resume();
    if (!shouldContinue()) stopNodes.abort();
  }
  function recordFault(error: unknown) {
    faults.push(error);
    wake();
  }

  function listUnblocked({ nodeId }: NewEvent): string[] {
    if (!nodeId) return [...graph.vertices.keys()];
    const freesTurn = graph.vertices.get(nodeId)?.node.kind === 'workflow';
    return [nodeId, ...(graph.wakes.get(nodeId) ?? []), ...(freesTurn ? graph.parents : [])];
  }
  const unsubscribe = log.onEvent((event) => {
    for (const id of listUnblocked(event)) candidates.add(id);
    wake();
  });
  const poll = setInterval(() => void log.refresh().catch(recordFault), POLL_MS);
  interrupt.addEventListener('abort', wake);

  const decide: Decide = (state): NewEvent[] => {
    const steps = decideNextSteps(graph, toSnapshot(state), candidates);
    // Nodes that produced a step stay candidates, in case another process writes first and this is decided again.
    candidates.clear();
    for (const { nodeId = '' } of steps) candidates.add(nodeId);
    return steps.length === 0 && working.size === 0 ? [requireEvidence(createEndEvent(state), shared)] : steps;
  };

  function startNodes(events: RunEvent[]): void {
    for (const { type, nodeId } of events) {
      if (type !== 'node_started' && type !== 'node_continued') continue;
      const work: Promise<unknown> = runNode(nodeId, context)
        .then(storeEnding)
        .catch(recordFault)
        .finally(() => working.delete(work) && wake());
      working.add(work);
    }
  }

  /** A node's end and the starts that follow from it share one write. */
  async function storeEnding(ending: NewEvent[]): Promise<void> {
    if (ending.length === 0) return;
    const listFollowing = (state: RunState) =>
      shouldContinue()
        ? decideNextSteps(graph, toSnapshot(previewState(state, ending)), ending.flatMap(listUnblocked))
        : [];
    startNodes(await commit((state) => [...ending, ...listFollowing(state)]));
  }

  try {
    // A queued run's folder may have moved on to another commit while it waited.
    if (log.record.worktree || (log.record.queued && log.record.startCommit)) {
      const problem = await deps.worktrees.prepareFolder(context).then(() => undefined, messageOf);
      if (problem !== undefined && shouldContinue()) {
        await commit(() => [{ type: 'workflow_failed', data: { error: problem } }]);
        return;
      }
    }
    while (shouldContinue()) {
      if (!hasNews) {
        await new Promise<void>((resolve) => {
          resume = resolve;
        });
        // Yields, so that a node that has just started spawns its process before the next decision is made.
        await nextTurn();
        continue;
      }
      hasNews = false;
      const stored = await commit(decide);
      if (log.state.status !== 'running') return;
      startNodes(stored);
    }
  } finally {
    clearInterval(poll);
    interrupt.removeEventListener('abort', wake);
    stopNodes.abort();
    while (working.size > 0) await Promise.all(working);
    unsubscribe();
  }
  if (faults.length > 0) throw faults[0];
  await commit(() => [createStopEvent(log, deps.sharing?.createHandBackEvent(log))]);
}
