// From a workflow and a request to the record of a run, refusing what could not work. Nothing is changed here.
import { monotonicFactory } from 'ulid';
import { TarmacError } from '../../../shared/errors.ts';
import type { PermissionLevel } from '../../../shared/run/agent-use.ts';
import type { RunOrigin } from '../../../shared/run/origin.ts';
import type { Clock } from '../../platform/clock.ts';
import { bindInputs, type Inputs } from '../format/inputs.ts';
import { inspect, type Surroundings } from '../format/inspection.ts';
import type { ParsedWorkflow } from '../format/parse.ts';
import { commandPlaces, type Scope, scriptPlaces, settingsFiles } from '../format/places.ts';
import type { Variables } from '../format/references.ts';
import { callsAgent, type WorkflowDefinition } from '../format/schema.ts';
import { readWorkflowSettings } from '../format/settings.ts';
import type { RunRecord } from '../store/contract.ts';
import { type PlacementRequest, placeRun } from '../worktrees/placement.ts';
import type { AgentPort } from './agent-port.ts';
import { permissionLevel } from './permissions.ts';
import type { EngineDeps } from './ports.ts';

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
  /** Also refuse a workflow that would fail only on reaching some node, as `validate` does. */
  strict?: boolean;
}

export interface Validation {
  valid: boolean;
  errors: string[];
  warnings: string[];
}

const newRunId = monotonicFactory();

function surroundings(scope: Scope, agents: AgentPort): Surroundings {
  const settings = readWorkflowSettings(settingsFiles(scope));
  const searchPath = settings.env?.PATH ?? scope.home.env.PATH;
  return {
    settings,
    searchPath,
    commands: commandPlaces(scope, settings),
    scripts: scriptPlaces(scope),
    agents,
  };
}

export async function validate(
  workflows: readonly ParsedWorkflow[],
  scope: Scope,
  agents: AgentPort,
): Promise<Validation> {
  const around = surroundings(scope, agents);
  const errors: string[] = [];
  const warnings: string[] = [];
  for (const parsed of workflows) {
    errors.push(...parsed.errors);
    warnings.push(...parsed.warnings);
    if (!parsed.workflow) continue;
    const found = await inspect(parsed.workflow, around);
    errors.push(...found.refusals, ...found.faults);
    warnings.push(...found.warnings, ...found.unenforced, ...(found.agentless ? [found.agentless] : []));
  }
  return { valid: errors.length === 0, errors, warnings };
}

function definitionOf({ workflow, errors }: ParsedWorkflow): WorkflowDefinition {
  if (!workflow) throw new TarmacError('invalid_workflow', errors.join('\n'));
  return workflow;
}

export async function prepareRun(
  { clock, agents }: Pick<EngineDeps, 'clock' | 'agents'>,
  parsed: ParsedWorkflow,
  scope: Scope,
  request: RunRequest,
): Promise<{ record: RunRecord; warnings: string[] }> {
  const found = await inspect(definitionOf(parsed), surroundings(scope, agents));
  const problems = [
    ...found.refusals,
    ...(request.strict ? found.faults : []),
    ...(request.allowUnenforced
      ? []
      : found.unenforced.map((what) => `${what} To run without it, pass --allow-unenforced.`)),
    ...(found.agentless ? [found.agentless] : []),
  ];
  if (problems.length > 0) throw new TarmacError('invalid_workflow', problems.join('\n'));
  const record = { ...(await recordFor(parsed, scope, request, clock)), commandReads: found.commandReads };
  return { record, warnings: [...parsed.warnings, ...found.warnings, ...found.unenforced] };
}

/** The record alone, with no look at agents, commands or scripts. */
export async function recordFor(
  parsed: ParsedWorkflow,
  scope: Scope,
  request: RunRequest,
  clock: Clock,
): Promise<RunRecord> {
  const workflow = definitionOf(parsed);
  const { home } = scope;
  const settings = readWorkflowSettings(settingsFiles(scope));
  const { folder, context = '', arguments: given = [] } = request;
  const message = typeof given === 'string' ? given : given.join(' ');
  const now = clock.now();
  const id = newRunId(now.getTime());
  const inputs = bindInputs(workflow, request.inputs ?? {});
  const { cwd, worktree, baseBranch } = await placeRun(
    { id, home, workflow, settings, callsAgent: workflow.nodes.some(callsAgent) },
    request,
  );
  const permissions = permissionLevel(
    home,
    worktree?.checkout ?? folder?.path,
    request.allowTools ? 'all' : request.permissions,
  );
  return {
    id,
    createdAt: now.toISOString(),
    origin: request.origin,
    workflow,
    cwd,
    worktree,
    conversationId: request.conversationId,
    project: folder?.project ?? 'no-folder',
    arguments: (typeof given === 'string' ? given.trim().split(/\s+/, 9).filter(Boolean) : given).slice(0, 9),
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
    places: { commands: commandPlaces(scope, settings), scripts: scriptPlaces(scope), settings: settingsFiles(scope) },
    commandReads: [],
    allowTools: permissions === 'all',
    permissions,
    allowUnenforced: request.allowUnenforced,
    queued: request.queued ?? false,
  };
}
