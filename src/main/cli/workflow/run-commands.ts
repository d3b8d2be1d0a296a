// The `tarmac workflow` commands that change runs.

import v8 from 'node:v8';
import { TarmacError } from '../../../shared/errors.ts';
import { DEFAULT_CLEANUP_DAYS } from '../../../shared/limits.ts';
import type { PermissionLevel, Remember } from '../../../shared/run/agent-use.ts';
import { describeCleanup } from '../../../shared/run/cleanup.ts';
import type { Progress } from '../../../shared/run/progress.ts';
import { CLI_CALLER } from '../client/core.ts';
import { EXIT, type ExitCode } from '../terminal/exit.ts';
import { printable } from '../terminal/text.ts';
import { followRun, interruptOnStopSignal } from './follow-run.ts';
import { describeStop } from './format-run.ts';
import { type CommandSession, type CommonOptions, withRun, withSession } from './session.ts';

interface RunOptions extends CommonOptions {
  input?: string[];
  worktree?: boolean;
  base?: string;
  branch?: string;
  from?: string;
  conversationId?: string;
  permissions?: PermissionLevel;
  allowTools?: boolean;
  allowUnenforced?: boolean;
  queue?: boolean;
}

/** Splits each `--input name=value`. */
export function parseInputs(pairs: string[] = []): [name: string, value: string][] {
  const inputs = new Map<string, string>();
  for (const pair of pairs) {
    const split = pair.indexOf('=');
    if (split < 1) throw new TarmacError('invalid_input', `--input takes name=value, not '${pair}'`);
    const name = pair.slice(0, split);
    if (inputs.has(name)) throw new TarmacError('invalid_input', `The input '${name}' is given twice`);
    inputs.set(name, pair.slice(split + 1));
  }
  return [...inputs];
}

async function printRun({ core, options, print }: CommandSession, runId: string): Promise<ExitCode> {
  const result = await core.call('get_full_run', { run_id: runId }, CLI_CALLER);
  print(result.run, () => describeStop(result, options.store));
  return EXIT.done;
}

export const run = (name: string, args: string[], options: RunOptions) =>
  withSession(options, async (session) => {
    const { worktree, base, branch, from, permissions, queue } = options;
    const request = {
      name,
      cwd: session.cwd,
      arguments: args,
      inputs: parseInputs(options.input),
      worktree,
      base,
      branch,
      from,
      conversation_id: options.conversationId,
      permissions,
      allow_tools: options.allowTools,
      allow_unenforced: options.allowUnenforced,
      queue,
    };
    let interrupted: Promise<unknown> | undefined;
    function onProgress(progress: Progress): void {
      // The optimising compiler and a large young heap gain a run nothing, and their memory slows every fork.
      // The engine must be loaded first, because V8 rejects code that was cached under other flags.
      if (progress.type === 'preparing') v8.setFlagsFromString('--no-opt --semi-space-growth-factor=1');
      if (progress.type !== 'starting') return;
      for (const warning of progress.warnings) console.error(printable(`Warning: ${warning}`));
      if (!queue) interrupted = interruptOnStopSignal(session);
    }
    const { runId } = await session.core.call('start_run_here', request, CLI_CALLER, { onProgress });
    return interrupted ? followRun(session, runId, interrupted) : printRun(session, runId);
  });

export const resume = (typed: string, options: CommonOptions) =>
  withRun(typed, options, async (session, run_id) => {
    const { seq } = await session.core.call('get_last_event_number', { run_id }, CLI_CALLER);
    const interrupted = interruptOnStopSignal(session);
    await session.core.call('resume_run', { run_id }, CLI_CALLER);
    return followRun(session, run_id, interrupted, seq);
  });

export const respond = (
  typed: string,
  decision: string,
  text: string | undefined,
  options: CommonOptions & { node?: string; remember?: Remember },
) =>
  withRun(typed, options, async (session, run_id) => {
    const root = await session.core.call('get_last_event_number', { run_id, of_root: true }, CLI_CALLER);
    const interrupted = interruptOnStopSignal(session);
    const answer = { run_id, node_id: options.node, decision, text, remember: options.remember };
    await session.core.call('answer_approval', answer, CLI_CALLER);
    return followRun(session, root.runId, interrupted, root.seq);
  });

export const cancel = (typed: string, options: CommonOptions) =>
  withRun(typed, options, async (session, run_id) => {
    await session.core.call('cancel_run', { run_id }, CLI_CALLER);
    // A child's parent may have continued in this process.
    await session.core.idle();
    return printRun(session, run_id);
  });

export const cleanup = (days = String(DEFAULT_CLEANUP_DAYS), options: CommonOptions) =>
  withSession(options, async ({ core, print }) => {
    if (!/^\d+(\.\d+)?$/.test(days))
      throw new TarmacError('invalid_input', `DAYS must be a number, such as 7, not '${days}'`);
    const result = await core.call('delete_old_runs', { days: Number(days) }, CLI_CALLER);
    print(result, () => describeCleanup(result));
    return EXIT.done;
  });
