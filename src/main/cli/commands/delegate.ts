import type { PermissionLevel } from '../../../shared/run/agent-use.ts';
import { getRunFolders } from '../../platform/system/run-folders.ts';
import { createAppClient, type LoadBridge } from '../client/app.ts';
import { CLI_CALLER, resolvePathArgument, resolveRunId } from '../client/core.ts';
import { EXIT } from '../terminal/exit.ts';
import { printable } from '../terminal/text.ts';
import { followRun, interruptOnStopSignal } from '../workflow/follow-run.ts';
import { parseInputs } from '../workflow/run-commands.ts';
import { withSession } from '../workflow/session.ts';
import { findAction } from './open-actions.ts';

interface DelegateOptions {
  workflow: string;
  instructions?: string;
  cwd?: string;
  input?: string[];
  worktree?: boolean;
  base?: string;
  continueRun?: string;
  permissions?: PermissionLevel;
  complete: boolean;
}

export const delegate = (
  words: string[],
  { cwd, input, continueRun, complete, ...options }: DelegateOptions,
  loadBridge: LoadBridge,
) =>
  withSession({}, async (session) => {
    const { core } = session;
    const { id, text } = await findAction(core, words);
    const request = {
      ...options,
      id,
      cwd: cwd === undefined ? undefined : resolvePathArgument(core, cwd),
      inputs: Object.fromEntries(parseInputs(input)),
      continue_run: continueRun && (await resolveRunId(core, continueRun)),
      complete_on_success: complete,
    };
    const inApp = await createAppClient(core.home, 'tarmac delegate', loadBridge).call('delegate_action', request);
    const run = inApp ?? (await core.call('delegate_action', request, CLI_CALLER));
    console.log(printable(`Handed off to ${run.workflow}: ${text}`));
    if (run.cwd === getRunFolders(core.home, run.runId).own)
      console.log('It works in a new empty folder, since neither --cwd nor the `repo` of a project names one.');
    if (run.waitingFor) console.log(printable(`It waits for ${run.waitingFor}.`));
    // With no app to execute it, the run needs this process.
    if (!inApp) return followRun(session, run.runId, interruptOnStopSignal(session));
    console.log(`The app carries it on. To look: tarmac workflow status ${run.runId}`);
    return EXIT.done;
  });
