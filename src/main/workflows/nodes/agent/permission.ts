// Who decides an agent's request: the node's tool lists, a remembered answer, the run's level, or else a person.

import path from 'node:path';
import { messageOf } from '../../../../shared/errors.ts';
import { truncate } from '../../../../shared/format-text.ts';
import {
  type AutomaticAnswer,
  describeAutomaticAnswer,
  type PermissionLevel,
} from '../../../../shared/run/agent-use.ts';
import type { ApprovalAnswer } from '../../../../shared/run/events.ts';
import { formatLogPart } from '../../../../shared/run/log.ts';
import { getRunFolders } from '../../../platform/system/run-folders.ts';
import type { ToolCall } from '../../engine/ports/agent-port.ts';
import type { NodeContext } from '../../engine/ports/node-runner.ts';
import { readRepositoryPermissions, saveRememberedAnswer } from '../../engine/workspace/permissions.ts';
import { getAgentOptions } from '../../format/inspection/agent-options.ts';
import { getCheckout } from '../../store/contract/contract.ts';
import { isWithinEditLevel } from './edit-level.ts';
import { type RootRun, readRootRun } from './root-run.ts';
import { isDeniedByToolLists, toPermissionRule } from './tool-rules.ts';

const MAX_LOGGED_TITLE_CHARS = 500;
const ROOT_POLL_MS = 500;

/** A person's answer, an automatic one, or undefined if the request was withdrawn. */
type PermissionAnswer = ApprovalAnswer | AutomaticAnswer | undefined;

interface PermissionRequest {
  title: string;
  call: ToolCall;
  /** If any aborts, the request is withdrawn, and refused. */
  signals: AbortSignal[];
}

export const getPermissionLevel = ({ log }: NodeContext): PermissionLevel => log.record.permissions;

/** The user's own folder, unless the run was given none. */
export function getUserCheckout({ log: { record }, workspace }: NodeContext): string | undefined {
  const checkout = getCheckout(record);
  return checkout === getRunFolders(workspace.home, path.basename(checkout)).own ? undefined : checkout;
}

/** The run has promised only to read, and works in the user's own folder. */
export const isReadOnlyRun = (context: NodeContext): boolean =>
  context.log.record.workflow.mutates_checkout === false && context.log.record.cwd === getUserCheckout(context);

function findRememberedAnswer(
  rule: string | undefined,
  root: RootRun,
  context: NodeContext,
): AutomaticAnswer | undefined {
  if (rule === undefined) return undefined;
  const checkout = getUserCheckout(context);
  // An answer for a repository is read from the config, so that revoking it there takes effect at once.
  const forRun = root.log.state.decisions.findLast(
    (decision) => decision.rule === rule && (decision.remember === 'run' || (decision.remember && !checkout)),
  );
  const answer =
    forRun ??
    readRepositoryPermissions(context.workspace.home, checkout).answers.find((decision) => decision.rule === rule);
  return answer && { allowed: answer.decision === 'approve', by: forRun ? 'run' : 'repository' };
}

async function findAutomaticAnswer(
  call: ToolCall,
  root: RootRun,
  context: NodeContext,
): Promise<AutomaticAnswer | undefined> {
  const { vertex, log, workspace } = context;
  if (isDeniedByToolLists(call, getAgentOptions(vertex.node, vertex.defaults))) return { allowed: false, by: 'tools' };
  const answer = findRememberedAnswer(toPermissionRule(call), root, context);
  const level = getPermissionLevel(context);
  if (answer || level === 'ask') return answer;

  const { artifacts } = getRunFolders(workspace.home, log.record.id);
  const bounds = {
    cwd: log.record.cwd,
    artifacts,
    home: workspace.home.root,
    readsOnly: isReadOnlyRun(context),
    readOnlyTools: call.mcp && (await context.deps.listReadOnlyTools()),
  };
  const allowed = level === 'all' || isWithinEditLevel(call, bounds);
  return allowed ? { allowed, by: 'level' } : undefined;
}

/**
 * Asks a person, through the run's log. If another node asks the same and that answer is remembered, it answers
 * this request too. The first `seenDecisions` of the root run were already considered.
 */
async function askPerson(
  { title, call, signals }: PermissionRequest,
  root: RootRun,
  seenDecisions: number,
  context: NodeContext,
): Promise<PermissionAnswer> {
  const { log, vertex, progress, emit, commit } = context;
  const [nodeId, rule] = [vertex.id, toPermissionRule(call)];
  function findSharedAnswer(): AutomaticAnswer | undefined {
    const other = root.log.state.decisions
      .slice(seenDecisions)
      .findLast((decision) => decision.remember && decision.rule === rule && decision.nodeId !== root.prefix + nodeId);
    return other?.remember && { allowed: other.decision === 'approve', by: other.remember };
  }
  const justGiven = findSharedAnswer();
  if (justGiven) return justGiven;

  let decide: (verdict?: PermissionAnswer) => void = () => {};
  const decided = new Promise<PermissionAnswer>((resolve) => {
    decide = resolve;
  });
  const withdraw = () => decide();
  const subscriptions = [
    log.onEvent((event) => event.type === 'approval_received' && event.nodeId === nodeId && decide(event.data)),
    root.log.onEvent(({ type }) => {
      const other = type === 'approval_received' ? findSharedAnswer() : undefined;
      if (other) decide(other);
    }),
  ];
  // The driver keeps only its own run current. If the store fails, that is for the driver to say.
  const poll = root.log === log ? undefined : setInterval(() => root.log.refresh().catch(() => {}), ROOT_POLL_MS);
  for (const signal of signals) signal.addEventListener('abort', withdraw);
  try {
    if (signals.some(({ aborted }) => aborted)) return undefined;
    await emit({
      type: 'approval_requested',
      data: { kind: 'permission', message: `Allow the agent to do this? ${title}`, revisable: false, rule },
    });
    const verdict = await decided;
    await commit(() => (progress.approval ? [{ type: 'approval_withdrawn', nodeId, data: {} }] : []));
    return verdict;
  } finally {
    clearInterval(poll);
    for (const unsubscribe of subscriptions) unsubscribe();
    for (const signal of signals) signal.removeEventListener('abort', withdraw);
  }
}

async function rememberForRepository(call: ToolCall, allowed: boolean, context: NodeContext): Promise<void> {
  const [checkout, rule] = [getUserCheckout(context), toPermissionRule(call)];
  if (!checkout || !rule) return;
  await saveRememberedAnswer(context.workspace.home, checkout, rule, allowed ? 'approve' : 'reject').catch((error) =>
    context.emit({ type: 'node_warning', data: { message: `The answer was not remembered: ${messageOf(error)}` } }),
  );
}

export async function decidePermission(
  request: PermissionRequest,
  context: NodeContext,
  log: (text: string) => void,
): Promise<boolean> {
  if (request.signals.some(({ aborted }) => aborted)) return false;
  const root = await readRootRun(context);
  const seenDecisions = root.log.state.decisions.length;
  const answer =
    (await findAutomaticAnswer(request.call, root, context)) ??
    (await askPerson(request, root, seenDecisions, context));
  if (!answer) return false;
  if ('decision' in answer) {
    const allowed = answer.decision === 'approve';
    if (answer.remember === 'repository') await rememberForRepository(request.call, allowed, context);
    return allowed;
  }
  const data = { ...answer, title: truncate(request.title, MAX_LOGGED_TITLE_CHARS) };
  log(formatLogPart({ kind: 'note', title: describeAutomaticAnswer(data) }));
  await context.emit({ type: 'permission_settled', data });
  return answer.allowed;
}
