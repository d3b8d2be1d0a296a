// The `tarmac workflow` commands that show a run's changes and land them.
import readline from 'node:readline/promises';
import { outcomeText } from '../../../shared/contracts/contract.ts';
import { TarmacError } from '../../../shared/errors.ts';
import { pluralize } from '../../../shared/format-text.ts';
import { findContract, type InputOf, type OperationName } from '../../../shared/operations/index.ts';
import { describeIgnored } from '../../../shared/operations/landing.ts';
import { type ChangedFile, summarizeChanges } from '../../../shared/run/changes.ts';
import { CLI_CALLER } from '../client/core.ts';
import { EXIT, type ExitCode } from '../terminal/exit.ts';
import { columns, printable } from '../terminal/text.ts';
import { type CommandSession, type CommonOptions, withRun } from './session.ts';

/** Exits 1, and not 2, if the request was valid but the state of the repository blocked it. */
async function callAndPrint<Name extends OperationName>(
  session: CommandSession,
  name: Name,
  input: InputOf<Name>,
): Promise<ExitCode> {
  const outcome = await session.core.invoke(name, input, { caller: CLI_CALLER });
  if (outcome.ok) {
    session.print(outcome.value, () => outcomeText(findContract(name), outcome));
    return EXIT.done;
  }
  const { code, message } = outcome.error;
  if (code !== 'blocked' && code !== 'io_error') throw new TarmacError(code, message);
  console.error(printable(`Error: ${message}`));
  if (session.options.json) session.print({ error: message }, String);
  return EXIT.failed;
}

export const merge = (typed: string, options: CommonOptions & { message?: string }) =>
  withRun(typed, options, (session, run_id) =>
    callAndPrint(session, 'merge_run', { run_id, message: options.message }),
  );

export const pullRequest = (typed: string, options: CommonOptions & Omit<InputOf<'open_pull_request'>, 'run_id'>) =>
  withRun(typed, options, (session, run_id) => {
    const { title, body, draft } = options;
    return callAndPrint(session, 'open_pull_request', { run_id, title, body, draft });
  });

async function confirmDiscard({ core }: CommandSession, run_id: string): Promise<void> {
  const { branch, branchKept, unmerged, ignored, problem } = await core.call('preview_landing', { run_id }, CLI_CALLER);
  if (problem) throw new TarmacError('wrong_status', problem);
  const commits = unmerged && !branchKept ? [pluralize(unmerged.commits, 'unmerged commit')] : [];
  const files = unmerged ? pluralize(unmerged.files, 'uncommitted file') : 'all the work there';
  const work = new Intl.ListFormat('en-GB').format([...commits, files, ...(ignored ? [describeIgnored(ignored)] : [])]);
  const loss = branchKept
    ? `This removes the worktree, with ${work}. The branch ${branch} stays, with its commits.`
    : `This removes the worktree and the branch ${branch}, with ${work}.`;
  if (!process.stdin.isTTY) throw new TarmacError('invalid_input', `${loss} To go ahead, pass --yes.`);
  const terminal = readline.createInterface({ input: process.stdin, output: process.stderr });
  const answer = await terminal.question(printable(`${loss} Go ahead? [y/N] `)).catch(() => '');
  terminal.close();
  if (!/^y(es)?$/i.test(answer.trim())) throw new TarmacError('invalid_input', 'Nothing was discarded.');
}

export const discard = (typed: string, options: CommonOptions & { yes?: boolean }) =>
  withRun(typed, options, async (session, run_id) => {
    if (!options.yes) await confirmDiscard(session, run_id);
    return callAndPrint(session, 'discard_run', { run_id });
  });

const formatPatch = ({ path, patch, omitted }: ChangedFile) =>
  patch ?? `${path} is not shown: ${omitted === 'binary' ? 'it is binary' : 'the diff is too large'}\n`;

const formatStatRow = ({ path, status, additions, deletions }: ChangedFile) => [
  status,
  `+${additions}`,
  `-${deletions}`,
  path,
];

export const diff = (typed: string, options: CommonOptions & { stat?: boolean }) =>
  withRun(typed, options, async ({ core, print }, run_id) => {
    const { changes } = await core.call('get_run_changes', { run_id }, CLI_CALLER);
    if (!changes) throw new TarmacError('wrong_status', `Run ${run_id} has not worked in a git repository.`);
    const { files } = changes;
    const shown = () => (options.stat ? columns(files.map(formatStatRow)) : files.map(formatPatch).join(''));
    print(changes, () => `${shown()}\n${summarizeChanges(changes)}`.trimStart());
    return EXIT.done;
  });
