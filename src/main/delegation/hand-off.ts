// Handing an action to a workflow, and taking it back.
import path from 'node:path';
import { localDay } from '../../shared/days.ts';
import { messageOf, TarmacError } from '../../shared/errors.ts';
import type { Ask, OutputOf, ParsedInputOf } from '../../shared/operations/index.ts';
import type { HandedAction } from '../../shared/run/origin.ts';
import type { RunView } from '../../shared/run/view.ts';
import type { Clock } from '../platform/system/clock.ts';
import { expandTilde } from '../platform/system/home.ts';
import type { Caller } from '../registry/index.ts';
import { type Runs, withRepositorySettings } from '../runs/index.ts';
import type { HandOffSubject, Vault } from '../vault/index.ts';
import { getDefaultInstructions, resolveFolder } from './defaults.ts';
import { toProblem } from './preview.ts';

export interface DelegationDeps {
  vault: Vault;
  runs: Runs;
  clock: Clock;
  /** Calls other features on a caller's behalf, so that the caller can undo what they change. */
  askAs(caller: Caller): Ask;
}

export async function delegateAction(
  { vault, runs, clock }: DelegationDeps,
  { id, workflow, instructions, cwd, complete_on_success, ...options }: ParsedInputOf<'delegate_action'>,
  caller: Caller,
): Promise<RunView> {
  const { home } = runs;
  const subject = await vault.handOffs.readSubject(id);
  const { action: line, project, list, contextTag } = subject;
  if (line.run)
    throw new TarmacError(
      'conflict',
      `The action is already with run ${line.run}. Take it back first, with recall_action or: tarmac workflow cancel ${line.run}`,
    );

  const vaultConfig = home.env.EXECUTION_SYSTEM_MCP_CONFIG;
  const action: HandedAction = {
    id,
    text: line.text,
    list,
    contextTag,
    section: subject.section,
    project: project && { title: project.title, filename: project.filename },
    day: localDay(clock.now()),
    completeOnSuccess: complete_on_success,
    vaultConfig: vaultConfig ? path.resolve(expandTilde(vaultConfig, home.user)) : undefined,
  };
  const folder = await resolveFolder(home, vault, subject, { cwd, ...options });
  const { catalog, request: base } = await runs.buildStartRequest(folder, options, caller);
  const request = {
    ...base,
    origin: { ...base.origin, action },
    // A worker's `repo_paths` may know the project's `repo` as it is written, unless that is relative to the vault.
    worker: base.worker && {
      spellings: cwd === undefined && project?.repo && /^[~/\\]|^\w:/.test(project.repo) ? [project.repo] : [],
    },
    arguments: instructions?.trim() ? instructions : getDefaultInstructions(subject),
    variables: { ACTION_TEXT: line.text, PROJECT_TITLE: project?.title, PROJECT_NOTES: project?.body },
  };
  return runs.submit(catalog, workflow, request, (runId) => vault.handOffs.moveToWaiting(id, runId));
}

/** Makes `cwd` the folder of the project's later hand-offs. */
async function rememberFolder(
  { vault, runs, askAs }: DelegationDeps,
  subject: HandOffSubject,
  cwd: string,
  caller: Caller,
): Promise<void> {
  const { project } = subject;
  if (!project) return;
  const current = await runs.openCatalog(await resolveFolder(runs.home, vault, subject, {})).catch(toProblem);
  const ask = askAs(caller);
  if (typeof current === 'string' && project.repo) {
    // A `repo` that is not on this machine is another machine's, and stays in the vault as it is.
    await ask('set_repo_path', { repo: project.repo, folder: cwd });
  } else await ask('update_project_repo', { title: project.filename, repo: cwd });
}

/** All that the hand-off sheet does when it is submitted. */
export async function handOff(
  deps: DelegationDeps,
  { repository, remember_folder, ...input }: ParsedInputOf<'hand_off'>,
  caller: Caller,
): Promise<OutputOf<'hand_off'>> {
  // Read first, since the action has another id once it is in Waiting.
  const subject = await deps.vault.handOffs.readSubject(input.id);
  const delegate = () => delegateAction(deps, input, caller);
  // The run reads the repository's settings as it starts, so they cannot be saved afterwards.
  const run = await (repository ? withRepositorySettings(deps.runs.home, repository, delegate) : delegate());
  try {
    if (remember_folder && input.cwd) await rememberFolder(deps, subject, input.cwd, caller);
    return run;
  } catch (error) {
    return { ...run, warning: `The folder could not be remembered: ${messageOf(error)}` };
  }
}

export async function recallAction({ vault, runs }: DelegationDeps, id: string): Promise<OutputOf<'recall_action'>> {
  const { run: runId } = (await vault.handOffs.readSubject(id)).action;
  if (!runId) throw new TarmacError('invalid_input', 'That action has not been handed off');
  const record = await runs.readRecord(runId);
  if (record) {
    await runs.cancel(runId, 'Its action was recalled').catch((error) => {
      if (!(error instanceof TarmacError && error.code === 'wrong_status')) throw error;
    });
  }
  const wasReturned = await vault.handOffs.returnToList(runId, record?.origin.action);
  if (!wasReturned && record && (await runs.readRun(runId)).state.status === 'completed')
    throw new TarmacError('wrong_status', `Too late: run ${runId} has just completed, and its action is seen to.`);
  const warning = `This machine does not know run ${runId}, so nothing was stopped. It may be going on elsewhere. The action is in the inbox.`;
  return record ? { runId } : { runId, warning };
}
