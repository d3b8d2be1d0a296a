// How runs read on a command line.
import { describeAutomaticAnswer } from '../../../shared/run/agent-use.ts';
import { formatDuration, formatStepDuration } from '../../../shared/run/duration.ts';
import type { RunEvent } from '../../../shared/run/events.ts';
import type { RunState } from '../../../shared/run/state.ts';
import type { Approval, NodeState, RunView } from '../../../shared/run/view.ts';
import { columns, indented } from '../text.ts';

export const MARKS: Record<NodeState, string> = {
  pending: '·',
  running: '▸',
  paused: '?',
  completed: '✓',
  failed: '✗',
  skipped: '–',
};

// A URL may hold a password.
const storeFlag = (store?: string) => (store ? ` --store ${store === 'fs' || store === 'sqlite' ? store : 'URL'}` : '');

/** The line that tells of an event, if it deserves one. */
export function describeEvent(event: RunEvent, { nodes }: RunState): string | undefined {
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

export function describeApproval(
  runId: string,
  { nodeId, message, revisable, rule, decisions = [] }: Approval,
  store?: string,
): string {
  const node = /^[\w./-]+$/.test(nodeId) ? nodeId : `'${nodeId.replaceAll("'", "'\\''")}'`;
  const command = (verb: string, rest = '') =>
    `  tarmac workflow ${verb} ${runId}${rest} --node ${node}${storeFlag(store)}`;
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

export function describeNodes({ nodes }: RunView): string {
  const entries = Object.entries(nodes);
  const lines = columns(
    entries.map(([id, node]) => [`${MARKS[node.state]} ${id}`, node.state, formatStepDuration(node) ?? '']),
  ).split('\n');
  return lines
    .map((line, index) => [line, indented(entries[index]?.[1].error ?? '')].filter(Boolean).join('\n'))
    .join('\n');
}

/** Where a run stands: its result or its questions, and what to do next. */
export function describeStop(run: RunView, store?: string, evidence?: ReadonlyMap<string, string>): string {
  const { runId, workflow, status, error, nodes, approvals, report } = run;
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
      ? ['merge', 'discard'].map((verb) => `  tarmac workflow ${verb} ${runId}${storeFlag(store)}`)
      : []),
    ...(report ? [`Report: ${report}`] : []),
    ...((status === 'failed' || status === 'interrupted') && !run.parentRunId
      ? [`Continue it with: tarmac workflow resume ${runId}${storeFlag(store)}`]
      : []),
  ];
  const blocks = [
    ...(status === 'completed' && result ? [result.trimEnd()] : []),
    ...approvals.flatMap((one) => [evidence?.get(one.nodeId) || [], describeApproval(runId, one, store)].flat()),
  ];
  return ['', ...blocks.map((block) => `${block}\n`), ...closing].join('\n');
}
