// How runs read on a command line.

import type { RunWithEvidence } from '../../../shared/operations/terminal.ts';
import { describeAutomaticAnswer } from '../../../shared/run/agent-use.ts';
import { summarizeChanges } from '../../../shared/run/changes.ts';
import { formatDuration, formatStepDuration } from '../../../shared/run/duration.ts';
import type { RunEvent } from '../../../shared/run/events.ts';
import type { EventProgress } from '../../../shared/run/progress.ts';
import { listWaitingApprovals, type RunState } from '../../../shared/run/state.ts';
import type { Approval, NodeState, RunView } from '../../../shared/run/view.ts';
import { columns, indented } from '../terminal/text.ts';

const MARKS: Record<NodeState, string> = {
  pending: '·',
  running: '▸',
  paused: '?',
  completed: '✓',
  failed: '✗',
  skipped: '–',
};

// A URL may hold a password.
const formatStoreFlag = (store?: string) =>
  store ? ` --store ${store === 'fs' || store === 'sqlite' ? store : 'URL'}` : '';

/** Undefined for an event that is not shown. */
function describeEvent(event: RunEvent, { nodes }: RunState): string | undefined {
  const id = event.nodeId;
  if (event.type === 'setup_started') return `${MARKS.running} setting up the worktree: ${event.data.command}`;
  if (event.type === 'workflow_taken') return `${MARKS.running} taken on by ${event.data.by.host}`;
  if (id === undefined) return undefined;
  switch (event.type) {
    case 'node_started':
      return `${MARKS.running} ${id} started${event.data.attempt > 1 ? ` (try ${event.data.attempt})` : ''}`;
    case 'loop_iteration_started':
      return `${MARKS.running} ${id} iteration ${event.data.iteration}`;
    case 'child_started':
      return `${MARKS.running} ${id} runs ${event.data.runId}`;
    case 'child_ended':
      return event.data.status === 'completed'
        ? undefined
        : `! ${id}: run ${nodes.get(id)?.children?.get(event.data.index)?.runId} ${event.data.status}`;
    case 'node_reopened':
      return `! ${id} is judged again, since what it depends on has changed`;
    case 'node_completed':
      return `${MARKS.completed} ${id} completed in ${formatStepDuration(nodes.get(id) ?? {})}`;
    case 'node_failed':
      return `${MARKS.failed} ${id} failed\n${indented(event.data.error)}`;
    case 'node_skipped':
      return `${MARKS.skipped} ${id} skipped: ${event.data.reason}`;
    case 'node_retrying':
      return `! ${id} will try again in ${formatDuration(event.data.delayMs)}\n${indented(event.data.error)}`;
    case 'node_warning':
      return `! ${id}: ${event.data.message}`;
    case 'permission_settled':
      return event.data.allowed ? undefined : `! ${id}: ${describeAutomaticAnswer(event.data)}`;
    case 'rework_completed':
      return `${MARKS.running} ${id} reworked`;
    default:
      return undefined;
  }
}

function describeApproval(
  runId: string,
  { nodeId, message, revisable, rule, decisions = [] }: Approval,
  store?: string,
): string {
  const node = /^[\w./-]+$/.test(nodeId) ? nodeId : `'${nodeId.replaceAll("'", "'\\''")}'`;
  const command = (verb: string, rest = '') =>
    `  tarmac workflow ${verb} ${runId}${rest} --node ${node}${formatStoreFlag(store)}`;
  const others = decisions
    .filter(({ id }) => id !== 'approve' && id !== 'reject')
    .map(({ id }) => command('respond', ` ${id}`));
  const reject = `${command('reject')} --reason "${revisable ? 'what to change' : 'why'}"`;
  return [
    `${MARKS.paused} ${nodeId} asks:`,
    indented(message),
    '',
    command('approve'),
    ...(rule ? [`${command('approve')} --remember run   (or: --remember repository)`] : []),
    reject,
    ...others,
  ].join('\n');
}

/** The line for an event. A gate gets one only if the run continues meanwhile, since a paused run ends by listing them. */
export function describeProgress({ runId, event, state }: EventProgress, store?: string): string | undefined {
  if (event.type !== 'approval_requested' && event.type !== 'child_asked') return describeEvent(event, state);
  const approval = listWaitingApprovals(state).find(({ request }) => request === event.seq);
  const continues =
    approval?.kind === 'permission' ||
    [...state.nodes].some(([id, node]) => id !== event.nodeId && node.state === 'running' && !node.waiting);
  return approval && continues ? describeApproval(runId, approval, store) : undefined;
}

export function describeNodes({ nodes }: RunView): string {
  const entries = Object.entries(nodes);
  const lines = columns(
    entries.map(([id, node]) => [`${MARKS[node.state]} ${id}`, node.state, formatStepDuration(node) ?? '']),
  ).split('\n');
  return lines
    .map((line, index) => [line, indented(entries[index]?.[1].error ?? '')].filter(Boolean).join('\n'))
    .join('\n');
}

/** A gate is shown with its evidence, so that nobody approves what they have not seen. */
function describeEvidence(runId: string, gate: RunWithEvidence['gates'][number]): string {
  if ('problem' in gate) return gate.problem;
  const { plan, checks, changes, changesProblem } = gate.evidence;
  // A terminal is read from its end, so the newest text goes last, beside the question.
  const unquoted = plan.filter(({ text }) => !gate.message.includes(text.trim())).reverse();
  const failed = checks.filter(({ state }) => state === 'failed');
  return [
    ...unquoted.map(({ title, text }) => `${title}:\n${indented(text)}`),
    ...failed.map((check) => `${MARKS.failed} ${check.nodeId} failed:\n${indented(check.error ?? check.output)}`),
    ...(changes?.fileCount ? [`${summarizeChanges(changes)}. Read them with: tarmac workflow diff ${runId}`] : []),
    ...(changesProblem ? [`The changes could not be read: ${changesProblem}`] : []),
  ].join('\n\n');
}

/** Where a run stands: its result or its questions, and what to do next. */
export function describeStop({ run, gates }: RunWithEvidence, store?: string): string {
  const { runId, workflow, status, error, nodes, approvals, report } = run;
  const evidence = new Map(gates.map((gate) => [gate.nodeId, describeEvidence(runId, gate)]));
  const result = nodes[run.returns ?? '']?.output;
  const failedNodes = Object.keys(nodes).filter((id) => nodes[id]?.state === 'failed' && !nodes[id]?.group);
  const why =
    status === 'failed' && failedNodes.length > 0 ? ` at ${failedNodes.join(', ')}` : error ? `: ${error}` : '';
  const closing = [
    `Run ${runId} (${workflow}) ${['pending', 'running', 'paused'].includes(status) ? 'is ' : ''}${status}${why}`,
    ...(run.settlingProblem
      ? [`Its report and action are not seen to yet, which will be tried again: ${run.settlingProblem}`]
      : []),
    ...(run.waitingFor ? [`It waits for ${run.waitingFor}`] : []),
    ...(run.outcome ? [`Outcome: ${run.outcome}`] : []),
    ...(run.branch ? [`Worktree: ${run.cwd}, on the branch ${run.branch}`] : []),
    ...(run.branch && status === 'completed' && !run.landed
      ? ['merge', 'discard'].map((verb) => `  tarmac workflow ${verb} ${runId}${formatStoreFlag(store)}`)
      : []),
    ...(report ? [`Report: ${report}`] : []),
    ...((status === 'failed' || status === 'interrupted') && !run.parentRunId
      ? [`Continue it with: tarmac workflow resume ${runId}${formatStoreFlag(store)}`]
      : []),
  ];
  const blocks = [
    ...(status === 'completed' && result ? [result.trimEnd()] : []),
    ...approvals.flatMap((approval) =>
      [evidence.get(approval.nodeId) || [], describeApproval(runId, approval, store)].flat(),
    ),
  ];
  return ['', ...blocks.map((block) => `${block}\n`), ...closing].join('\n');
}
