// Who decides an agent's request: the node's tool lists, a remembered answer, the run's level, or else a person.

import path from 'node:path';
import { messageOf } from '../../../../shared/errors.ts';
import { truncate } from '../../../../shared/format-text.ts';
import { type AutomaticAnswer, describeSettled, type PermissionLevel } from '../../../../shared/run/agent-use.ts';
import type { Answer } from '../../../../shared/run/events.ts';
import { logPart } from '../../../../shared/run/log.ts';
import type { ToolCall } from '../../engine/ports/agent-port.ts';
import type { NodeContext } from '../../engine/ports/node-runner.ts';
import { permissionsOf, setAnswer } from '../../engine/workspace/permissions.ts';
import { foldersOf } from '../../engine/workspace/workspace.ts';
import { optionsOf } from '../../format/inspection/agent-options.ts';
import { checkoutOf } from '../../store/contract/contract.ts';
import { isWithinEditLevel } from '../edit-level.ts';
import { isOutsideLists, ruleFor } from '../tool-rules.ts';
import { type TopRun, topRun } from './top-run.ts';

const LONGEST_LOGGED_TITLE = 500;
const LOOK_UP_MS = 500;

/** A person's, one given unasked, or none if the request was withdrawn. */
type Verdict = Answer | AutomaticAnswer | undefined;

interface PermissionRequest {
  title: string;
  call: ToolCall;
  /** If any aborts, the request is withdrawn, and refused. */
  signals: AbortSignal[];
}

export const levelOf = ({ log }: NodeContext): PermissionLevel => log.record.permissions;

/** The user's own folder, unless the run was given none. */
export function repositoryOf({ log: { record }, workspace }: NodeContext): string | undefined {
  const checkout = checkoutOf(record);
  return checkout === foldersOf(workspace.home, path.basename(checkout)).own ? undefined : checkout;
}

/** The run has promised only to read, and works in the user's own folder. */
export const readsOnly = (context: NodeContext): boolean =>
  context.log.record.workflow.mutates_checkout === false && context.log.record.cwd === repositoryOf(context);

function remembered(rule: string | undefined, top: TopRun, context: NodeContext): AutomaticAnswer | undefined {
  if (rule === undefined) return undefined;
  const checkout = repositoryOf(context);
  // The config has the last word on a repository, so that an answer revoked there stops counting at once.
  const forRun = top.log.state.decisions.findLast(
    (one) => one.rule === rule && (one.remember === 'run' || (one.remember && !checkout)),
  );
  const answer = forRun ?? permissionsOf(context.workspace.home, checkout).answers.find((one) => one.rule === rule);
  return answer && { allowed: answer.decision === 'approve', by: forRun ? 'run' : 'repository' };
}

async function automaticAnswer(
  call: ToolCall,
  top: TopRun,
  context: NodeContext,
): Promise<AutomaticAnswer | undefined> {
  const { vertex, log, workspace } = context;
  if (isOutsideLists(call, optionsOf(vertex.node, vertex.defaults))) return { allowed: false, by: 'tools' };
  const answer = remembered(ruleFor(call), top, context);
  const level = levelOf(context);
  if (answer || level === 'ask') return answer;

  const { artifacts } = foldersOf(workspace.home, log.record.id);
  const territory = {
    cwd: log.record.cwd,
    artifacts,
    home: workspace.home.root,
    readsOnly: readsOnly(context),
    readOnlyTools: call.mcp && (await context.deps.listReadOnlyTools()),
  };
  const allowed = level === 'all' || isWithinEditLevel(call, territory);
  return allowed ? { allowed, by: 'level' } : undefined;
}

/**
 * Asks through the run's log. An answer that is remembered for another node's same question settles this one too,
 * if it is not among the first `seen` of the topmost run.
 */
async function askPerson(
  { title, call, signals }: PermissionRequest,
  top: TopRun,
  seen: number,
  context: NodeContext,
): Promise<Verdict> {
  const { log, vertex, progress, emit, commit } = context;
  const [nodeId, rule] = [vertex.id, ruleFor(call)];
  function answerToAnother(): AutomaticAnswer | undefined {
    const other = top.log.state.decisions
      .slice(seen)
      .findLast((one) => one.remember && one.rule === rule && one.nodeId !== top.prefix + nodeId);
    return other?.remember && { allowed: other.decision === 'approve', by: other.remember };
  }
  const justGiven = answerToAnother();
  if (justGiven) return justGiven;

  let decide: (verdict?: Verdict) => void = () => {};
  const decided = new Promise<Verdict>((resolve) => {
    decide = resolve;
  });
  const withdraw = () => decide();
  const subscriptions = [
    log.onEvent((event) => event.type === 'approval_received' && event.nodeId === nodeId && decide(event.data)),
    top.log.onEvent(({ type }) => {
      const other = type === 'approval_received' ? answerToAnother() : undefined;
      if (other) decide(other);
    }),
  ];
  // The driver keeps only its own run current. If the store fails, that is for the driver to say.
  const look = top.log === log ? undefined : setInterval(() => top.log.refresh().catch(() => {}), LOOK_UP_MS);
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
    clearInterval(look);
    for (const unsubscribe of subscriptions) unsubscribe();
    for (const signal of signals) signal.removeEventListener('abort', withdraw);
  }
}

async function keepForRepository(call: ToolCall, allowed: boolean, context: NodeContext): Promise<void> {
  const [checkout, rule] = [repositoryOf(context), ruleFor(call)];
  if (!checkout || !rule) return;
  await setAnswer(context.workspace.home, checkout, rule, allowed ? 'approve' : 'reject').catch((error) =>
    context.emit({ type: 'node_warning', data: { message: `The answer was not remembered: ${messageOf(error)}` } }),
  );
}

export async function decidePermission(
  request: PermissionRequest,
  context: NodeContext,
  log: (text: string) => void,
): Promise<boolean> {
  if (request.signals.some(({ aborted }) => aborted)) return false;
  const top = await topRun(context);
  const seen = top.log.state.decisions.length;
  const answer = (await automaticAnswer(request.call, top, context)) ?? (await askPerson(request, top, seen, context));
  if (!answer) return false;
  if ('decision' in answer) {
    const allowed = answer.decision === 'approve';
    if (answer.remember === 'repository') await keepForRepository(request.call, allowed, context);
    return allowed;
  }
  const data = { ...answer, title: truncate(request.title, LONGEST_LOGGED_TITLE) };
  log(logPart({ kind: 'note', title: describeSettled(data) }));
  await context.emit({ type: 'permission_settled', data });
  return answer.allowed;
}
