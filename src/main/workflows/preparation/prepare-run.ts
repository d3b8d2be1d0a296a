// From a workflow and a request to the record of a run, refusing what could not work. Nothing is changed here.

import { randomInt } from 'node:crypto';
import { monotonicFactory } from 'ulid';
import { TarmacError } from '../../../shared/errors.ts';
import type { PermissionLevel } from '../../../shared/run/agent-use.ts';
import { callsAgent } from '../../../shared/run/kinds/node.ts';
import type { RunOrigin } from '../../../shared/run/origin.ts';
import type { Clock } from '../../platform/system/clock.ts';
import { getRunFolders } from '../../platform/system/run-folders.ts';
import type { EngineDeps } from '../engine/ports/deps.ts';
import { resolvePermissionLevel } from '../engine/workspace/permissions.ts';
import { bindInputs, type Inputs } from '../format/definition/inputs.ts';
import { getGraph, type LinkedDefinition } from '../format/graph/graph.ts';
import { type InspectionContext, inspectWorkflow } from '../format/inspection/inspection.ts';
import { type LinkedWorkflow, linkIncludes } from '../format/loading/includes.ts';
import {
  getCommandFolders,
  getScriptFolders,
  getSettingsFiles,
  type SearchScope,
} from '../format/loading/search-paths.ts';
import { readWorkflowSettings } from '../format/loading/settings.ts';
import type { Variables } from '../format/syntax/references.ts';
import type { ParsedWorkflow } from '../format/validation/parse.ts';
import type { ParentLink, RunRecord, WorkOrder } from '../store/contract/contract.ts';
import { type Placement, type PlacementRequest, placeRun } from '../worktrees/lifecycle/placement.ts';

export interface RunRequest extends PlacementRequest {
  origin: RunOrigin;
  /** A single message is split at white space for `$1` to `$9`. */
  arguments?: string | string[];
  inputs?: Inputs;
  context?: string;
  variables?: Variables;
  /** The same as `permissions: 'all'`. */
  allowTools?: boolean;
  permissions?: PermissionLevel;
  allowUnenforced?: boolean;
  queued?: boolean;
  /** For a run that a worker will place and check. `spellings` are other names of its folder. */
  worker?: { spellings?: string[] };
  /** Of a run that is recorded already, and is being placed on a worker. */
  id?: string;
  parent?: ParentLink;
  /** For a child that works in its parent's folder, where there is nothing to decide. */
  placement?: Placement;
  /** Also refuse a workflow that would fail only on reaching some node, as `tarmac workflow validate` does. */
  strict?: boolean;
}

export interface Validation {
  valid: boolean;
  errors: string[];
  warnings: string[];
}

type InspectionPorts = Pick<EngineDeps, 'agents' | 'tools'>;

// ulid's default random source is Web Crypto, which is slow to load.
const newRunId = monotonicFactory(() => randomInt(2 ** 32) / 2 ** 32);

function createInspectionContext(scope: SearchScope, { agents, tools }: InspectionPorts): InspectionContext {
  const settings = readWorkflowSettings(getSettingsFiles(scope));
  const searchPath = settings.env?.PATH ?? scope.home.env.PATH;
  return {
    settings,
    searchPath,
    commands: getCommandFolders(scope, settings),
    scripts: getScriptFolders(scope),
    agents,
    tools,
  };
}

export async function validateWorkflows(
  workflows: readonly ParsedWorkflow[],
  scope: SearchScope,
  ports: InspectionPorts,
): Promise<Validation> {
  const context = createInspectionContext(scope, ports);
  const errors: string[] = [];
  const warnings: string[] = [];
  for (const parsed of workflows.map((workflow) => linkIncludes(workflow, scope))) {
    errors.push(...parsed.errors);
    warnings.push(...parsed.warnings);
    if (!parsed.workflow) continue;
    const found = await inspectWorkflow(requireDefinition(parsed), context);
    errors.push(...found.refusals, ...found.faults);
    warnings.push(...found.warnings, ...found.unenforced, ...(found.agentless ? [found.agentless] : []));
  }
  return { valid: errors.length === 0, errors, warnings };
}

function requireDefinition({ workflow, blocks, packageFolder, errors }: LinkedWorkflow): LinkedDefinition {
  if (!workflow) throw new TarmacError('invalid_workflow', errors.join('\n'));
  return { workflow, blocks, packageFolder };
}

export async function prepareRun(
  deps: InspectionPorts & Pick<EngineDeps, 'clock'>,
  given: ParsedWorkflow,
  scope: SearchScope,
  request: RunRequest,
): Promise<{ record: RunRecord; warnings: string[] }> {
  const parsed = linkIncludes(given, scope);
  if (request.worker)
    return { record: await createRecord(parsed, scope, request, deps.clock), warnings: parsed.warnings };
  const found = await inspectWorkflow(requireDefinition(parsed), createInspectionContext(scope, deps));
  const problems = [
    ...found.refusals,
    ...(request.strict ? found.faults : []),
    ...(request.allowUnenforced
      ? []
      : found.unenforced.map((what) => `${what} To run without it, pass --allow-unenforced.`)),
    ...(found.agentless ? [found.agentless] : []),
  ];
  if (problems.length > 0) throw new TarmacError('invalid_workflow', problems.join('\n'));
  const warnings = [...parsed.warnings, ...found.warnings, ...found.unenforced];
  const record = await createRecord(parsed, scope, request, deps.clock);
  return {
    record: { ...record, commandReads: found.commandReads, warnings: warnings.length > 0 ? warnings : undefined },
    warnings,
  };
}

const toWorkOrder = ({ folder, worker, worktree, branch, from, baseBranch }: RunRequest): WorkOrder => ({
  folder: folder ? [...(worker?.spellings ?? []), folder.path] : [],
  worktree,
  branch,
  from,
  baseBranch,
});

/** Builds the record without checking agents, commands or scripts. */
export async function createRecord(
  parsed: ParsedWorkflow,
  scope: SearchScope,
  request: RunRequest,
  clock: Clock,
): Promise<RunRecord> {
  const linked = requireDefinition(linkIncludes(parsed, scope));
  const { workflow } = linked;
  const { home, ...folders } = scope;
  const settings = readWorkflowSettings(getSettingsFiles(scope));
  const { folder, context = '', arguments: args = [] } = request;
  const message = typeof args === 'string' ? args : args.join(' ');
  const now = clock.now();
  const id = request.id ?? newRunId(now.getTime());
  const inputs = bindInputs(workflow, request.inputs ?? {});
  const needsAgent = [...getGraph(linked).vertices.values()].some(
    ({ node }) => node.kind === 'workflow' || callsAgent(node),
  );
  const { cwd, worktree, baseBranch, startCommit }: Placement =
    request.placement ??
    (request.worker && { cwd: folder?.path ?? getRunFolders(home, id).own }) ??
    (await placeRun({ id, home, workflow, settings, callsAgent: needsAgent }, request));
  const permissions = resolvePermissionLevel(
    home,
    worktree?.checkout ?? folder?.path,
    request.allowTools ? 'all' : request.permissions,
  );
  return {
    id,
    createdAt: now.toISOString(),
    origin: request.origin,
    ...linked,
    scope: folders,
    parent: request.parent,
    worker: request.worker && toWorkOrder(request),
    cwd,
    worktree,
    startCommit,
    conversationId: request.conversationId,
    project: folder?.project ?? 'no-folder',
    arguments: (typeof args === 'string' ? args.trim().split(/\s+/, 9).filter(Boolean) : args).slice(0, 9),
    inputs,
    variables: {
      ...request.variables,
      ARGUMENTS: message,
      USER_MESSAGE: message,
      CONTEXT: context,
      EXTERNAL_CONTEXT: context,
      ISSUE_CONTEXT: context,
      DOCS_DIR: settings.docsPath ?? 'docs/',
      BASE_BRANCH: baseBranch,
    },
    places: {
      commands: getCommandFolders(scope, settings),
      scripts: getScriptFolders(scope),
      settings: getSettingsFiles(scope),
    },
    commandReads: [],
    permissions,
    allowUnenforced: request.allowUnenforced,
    queued: request.queued ?? false,
  };
}
