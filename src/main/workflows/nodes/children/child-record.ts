// The runs that a `workflow` node asks for.
import { TarmacError } from '../../../../shared/errors.ts';
import type { ParsedNode } from '../../../../shared/run/kinds/node.ts';
import { MAX_CHILD_DEPTH, MAX_FAN_OUT } from '../../../../shared/run/limits.ts';
import type { NodeContext } from '../../engine/ports/node-runner.ts';
import { resolveBindings, resolveTypedValue } from '../../engine/scheduling/node-scope.ts';
import { fillTemplate } from '../../engine/scheduling/values.ts';
import { resolveWorkingFolder } from '../../engine/workspace/working-folder.ts';
import { toText } from '../../format/definition/inputs.ts';
import { type FoundWorkflow, requireWorkflow } from '../../format/loading/discovery.ts';
import { linkIncludes } from '../../format/loading/includes.ts';
import { getWorkflowFolders } from '../../format/loading/search-paths.ts';
import { extractJson } from '../../format/syntax/json.ts';
import { prepareRun, type RunRequest } from '../../preparation/prepare-run.ts';
import { getCheckout, getLockedFolder, type RunRecord } from '../../store/contract/contract.ts';

/** What one child is values, and the path to it in its parent's approvals. */
export type ChildRequest = Pick<RunRequest, 'arguments' | 'inputs'> & { path: string };

export function listChildRequests(
  node: ParsedNode<'workflow'>,
  { vertex, scope, values }: NodeContext,
): ChildRequest[] {
  const inputs = resolveBindings(node, scope());
  if (!node.fan_out) return [{ path: vertex.id, inputs, arguments: fillTemplate(node.input ?? '', values()) }];

  const { items: reference, as: name } = node.fan_out;
  const value = resolveTypedValue(reference, scope());
  const items = typeof value === 'string' ? extractJson(value) : value;
  if (!Array.isArray(items))
    throw new TarmacError('invalid_input', `fan_out needs a JSON array, and ${reference} is none`);
  if (items.length > MAX_FAN_OUT)
    throw new TarmacError('too_large', `${reference} has ${items.length} items, over the limit of ${MAX_FAN_OUT}`);
  return items.map((item, index) => ({
    path: `${vertex.id}/${index}`,
    arguments: toText(item),
    inputs: name ? { ...inputs, [name]: item } : inputs,
  }));
}

export interface ChildWorkflow {
  /** Whether its runs need their parent's folder to themselves. */
  takesTurn: boolean;
  record(order: ChildRequest): Promise<RunRecord>;
}

export async function loadChildWorkflow(
  node: ParsedNode<'workflow'>,
  { log: { record: parent, state }, deps }: NodeContext,
): Promise<ChildWorkflow> {
  const scope = { home: deps.home, ...parent.scope };
  const found: FoundWorkflow = linkIncludes(requireWorkflow(node.workflow.trim(), getWorkflowFolders(scope)), scope);
  const lineage = [...(parent.parent?.lineage ?? []), parent.workflow.name];
  const chain = [...lineage, found.name].join(' → ');
  if (lineage.includes(found.name))
    throw new TarmacError('invalid_workflow', `The child runs would make a cycle: ${chain}`);
  if (lineage.length > MAX_CHILD_DEPTH)
    throw new TarmacError('too_large', `Child runs would nest deeper than the limit of ${MAX_CHILD_DEPTH}: ${chain}`);

  const inherits = node.isolation !== 'worktree';
  const folder = inherits
    ? { path: parent.cwd, project: parent.project, inGit: false }
    : await resolveWorkingFolder(parent.cwd, deps.home.env);
  const { BASE_BRANCH, CONTEXT, ACTION_TEXT, PROJECT_TITLE, PROJECT_NOTES } = parent.variables;
  const sharesLock = inherits && (getLockedFolder(parent) !== null || Boolean(parent.parent?.sharesLock));
  const request: RunRequest = {
    origin: { startedBy: parent.origin.startedBy },
    folder,
    ...(inherits
      ? {
          placement: { cwd: parent.cwd, baseBranch: BASE_BRANCH, startCommit: state.startCommit ?? parent.startCommit },
        }
      : { worktree: true, isolatedFrom: parent }),
    baseBranch: BASE_BRANCH,
    context: CONTEXT,
    variables: { ACTION_TEXT, PROJECT_TITLE, PROJECT_NOTES },
    // Otherwise the children of a fan-out would all share one agent session.
    conversationId: inherits && !node.fan_out ? parent.conversationId : undefined,
    permissions: parent.permissions,
    allowUnenforced: parent.allowUnenforced,
  };
  return {
    takesTurn: inherits && found.workflow?.mutates_checkout !== false,
    async record({ path, ...values }) {
      const parentage = { runId: parent.id, path, lineage, sharesLock, checkout: getCheckout(parent) };
      return (await prepareRun(deps, found, scope, { ...request, ...values, parent: parentage })).record;
    },
  };
}
