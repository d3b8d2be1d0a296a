import type { PermissionLevel } from '../../../shared/run/agent-use.ts';
import { getRunFolders } from '../../workflows/index.ts';
import { CLI_CALLER, callAppTool, resolvePathArgument } from '../calling.ts';
import { EXIT } from '../exit.ts';
import { printable } from '../text.ts';
import { carryOn, parseInputs } from '../workflow/driving.ts';
import { runNamed } from '../workflow/run-named.ts';
import { inSession } from '../workflow/session.ts';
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

export const delegate = (words: string[], { cwd, input, continueRun, complete, ...options }: DelegateOptions) =>
  inSession({}, async (session) => {
    const { core, runs } = session;
    const { id, text } = await findAction(core, words);
    const request = {
      ...options,
      id,
      cwd: cwd === undefined ? undefined : resolvePathArgument(core, cwd),
      inputs: parseInputs(input),
      continue_run: continueRun && (await runNamed(runs, continueRun)),
      complete_on_success: complete,
    };
    const inApp = await callAppTool(core, 'tarmac delegate', 'delegate_action', request);
    const run = inApp ?? (await core.call('delegate_action', request, CLI_CALLER));
    console.log(printable(`Handed off to ${run.workflow}: ${text}`));
    if (run.cwd === getRunFolders(core.home, run.runId).own)
      console.log('It works in a new empty folder, since neither --cwd nor the `repo` of a project names one.');
    if (run.waitingFor) console.log(printable(`It waits for ${run.waitingFor}.`));
    // With no app to carry it on, the run needs this process.
    if (!inApp) return carryOn(session, run.runId, 0, async () => {});
    console.log(`The app carries it on. To look: tarmac workflow status ${run.runId}`);
    return EXIT.done;
  });
