// Running workflows from another program.

import { messageOf } from '../../../shared/errors.ts';
import { contracts } from '../../../shared/operations/index.ts';
import { listReadOnlyTools } from '../../../shared/run/agent-use.ts';
import type { RunEvent } from '../../../shared/run/events.ts';
import { getCompletedOutputs } from '../../../shared/run/state.ts';
import type { RunView } from '../../../shared/run/view.ts';
import { readMachine } from '../../platform/config/machine.ts';
import { systemClock } from '../../platform/system/clock.ts';
import type { AnswerRequest } from '../engine/answers.ts';
import type { Engine } from '../engine/engine.ts';
import type { AgentPort } from '../engine/ports/agent-port.ts';
import { toRunView } from '../engine/run/view.ts';
import { resolveWorkingFolder } from '../engine/workspace/working-folder.ts';
import type { WorkflowDefinition } from '../format/definition/schema.ts';
import { checkDefinition } from '../format/validation/parse.ts';
import { prepareRun } from '../preparation/prepare-run.ts';
import type { RunStore } from '../store/contract/contract.ts';
import { createEngine } from '../wiring/create-engine.ts';
import { openConfiguredHome, type WorkflowConfig } from './lookups.ts';
import type { RunOptions } from './stores.ts';

/** Shows a person what a run has to say: its warnings, its questions and why it failed. */
export interface IWorkflowPlatform {
  sendMessage(message: string): void | Promise<void>;
}

export interface WorkflowDeps {
  store: RunStore;
  /** Needed only by workflows that call an agent. */
  agents?: AgentPort;
  config?: WorkflowConfig;
  onEvent?(event: RunEvent, runId: string): void | Promise<void>;
  platform?: IWorkflowPlatform;
}

/** The run as it stood when it stopped: completed, failed, cancelled, interrupted or paused. */
export type WorkflowExecutionResult = RunView;

export interface ResumableRun {
  run: RunView;
  /** Of the nodes that will not run again. */
  completedOutputs: Map<string, string>;
  resume(signal?: AbortSignal): Promise<WorkflowExecutionResult>;
}

const NO_AGENTS: AgentPort = {
  roster: () => ({ names: [], advice: 'Pass `agents` in WorkflowDeps, such as those of createAcpAgents.' }),
  open: () => Promise.reject(new Error('WorkflowDeps has no agents')),
};

/** Returns false, and logs why, if the platform fails. */
export async function safeSendMessage(platform: IWorkflowPlatform, message: string): Promise<boolean> {
  try {
    await platform.sendMessage(message);
    return true;
  } catch (error) {
    console.error(`A workflow message could not be sent: ${messageOf(error)}`);
    return false;
  }
}

function describeEvent(event: RunEvent): string | undefined {
  if (event.type === 'approval_requested' || event.type === 'node_warning')
    return `${event.nodeId}: ${event.data.message}`;
  return event.type === 'workflow_failed' || event.type === 'workflow_cancelled' ? event.data.error : undefined;
}

async function openEngine({ store, agents = NO_AGENTS, config, onEvent, platform }: WorkflowDeps) {
  const send = (message: string | undefined) => void (message && platform && safeSendMessage(platform, message));
  const notifyListener = async (event: RunEvent, runId: string) => onEvent?.(structuredClone(event), runId);
  const home = openConfiguredHome(config);
  const deps = {
    store,
    machine: store.shared && (await readMachine(home)),
    agents,
    home,
    clock: systemClock,
    listReadOnlyTools: async () => listReadOnlyTools(contracts),
    onError: (message: string) => (platform ? send(message) : console.error(message)),
    onEvent(runId: string, event: RunEvent) {
      notifyListener(event, runId).catch((error) => console.error(`A workflow listener failed: ${messageOf(error)}`));
      send(describeEvent(event));
    },
  };
  return { deps, engine: createEngine(deps), send };
}

async function waitUntilStopped(engine: Engine, runId: string, signal?: AbortSignal): Promise<RunView> {
  const interrupt = () => void engine.interrupt();
  if (signal?.aborted) interrupt();
  signal?.addEventListener('abort', interrupt);
  await engine.idle().finally(() => signal?.removeEventListener('abort', interrupt));
  return toRunView(await engine.waitForStop(runId, { signal }));
}

/** Starts a run and resolves when it stops. Throws if it cannot start. Aborting `signal` leaves it interrupted. */
export async function executeWorkflow(
  workflowDeps: WorkflowDeps,
  workflow: WorkflowDefinition,
  { cwd, signal, packageFolder, ...request }: RunOptions & { signal?: AbortSignal },
): Promise<WorkflowExecutionResult> {
  const { deps, engine, send } = await openEngine(workflowDeps);
  const folder = await resolveWorkingFolder(cwd, deps.home.env);
  const scope = { home: deps.home, project: folder.path };
  const { record, warnings } = await prepareRun(deps, { ...checkDefinition(workflow), packageFolder }, scope, {
    ...request,
    folder,
    origin: { startedBy: 'library' },
  });
  for (const warning of warnings) send(warning);
  await engine.createAndStart(record);
  return waitUntilStopped(engine, record.id, signal);
}

/** A failed or interrupted run, ready to go on. Undefined for a run in any other status. */
export async function hydrateResumableRun(deps: WorkflowDeps, runId: string): Promise<ResumableRun | undefined> {
  const stopped = await (await openEngine(deps)).engine.readRun(runId);
  const run = toRunView(stopped);
  if (run.status !== 'failed' && run.status !== 'interrupted') return undefined;
  return {
    run,
    completedOutputs: getCompletedOutputs(stopped.state),
    async resume(signal) {
      const { engine } = await openEngine(deps);
      await engine.resume(runId);
      return waitUntilStopped(engine, runId, signal);
    },
  };
}

/** Answers a gate or a permission request, and resolves when the run next stops. */
export async function answerApproval(
  deps: WorkflowDeps,
  runId: string,
  answer: AnswerRequest,
  signal?: AbortSignal,
): Promise<WorkflowExecutionResult> {
  const { engine } = await openEngine(deps);
  await engine.answer(runId, answer);
  return waitUntilStopped(engine, await engine.findRootRunId(runId), signal);
}
