import { type Command, Option } from 'commander';
import { exitWith } from '../terminal/exit.ts';
import type * as LandingCommands from '../workflow/landing-commands.ts';
import type * as ReadCommands from '../workflow/read-commands.ts';
import type * as RunCommands from '../workflow/run-commands.ts';
import { withStartOptions } from './start-options.ts';

interface WorkflowLoaders {
  runCommands(): Promise<typeof RunCommands>;
  readCommands(): Promise<typeof ReadCommands>;
  landingCommands(): Promise<typeof LandingCommands>;
}

const NOTES = `
<run> is a run's id, or its last six characters, as in the name of its branch.

run, resume, approve, reject and respond carry the run on until it stops, and exit 0 if it completed,
1 if it failed, was cancelled or interrupted, or found its folder in use, and 3 if it waits for a person.
Every command exits 2 if it cannot be carried out as given, and has then changed nothing.`;

export function declareWorkflowCommands(program: Command, load: WorkflowLoaders): Command {
  const workflow = program
    .command('workflow')
    .description('run workflows, answer their gates and look at their runs')
    .addHelpText('after', NOTES);

  const command = (usage: string, description: string) =>
    workflow
      .command(usage)
      .description(description)
      .option('--cwd <dir>', 'the folder to work in, or one inside its git repository')
      .option('--store <store>', "sqlite, fs, or a postgres:// URL (default: the config's store, else sqlite)")
      .option('--json', 'print one JSON document on stdout, and all else on stderr');
  const answerCommand = (usage: string, description: string) =>
    command(usage, description).option('--node <id>', 'which approval, if several wait');
  const rememberOption = () =>
    new Option('--remember <scope>', "give an agent's request the same answer from now on").choices([
      'run',
      'repository',
    ]);

  withStartOptions(command('run <name> [args...]', 'start a run'))
    .option('--branch <name>', "the worktree's branch")
    .option('--from <branch>', 'what that branch is cut from')
    .option('--conversation-id <id>', 'share a worktree and persistent sessions with other runs of this id')
    .addOption(new Option('--allow-tools', 'the same as --permissions all').conflicts('permissions'))
    .option('--allow-unenforced', 'run even if a sandbox or container cannot be had')
    .option('--queue', 'leave it to a worker of the Postgres store, and exit at once')
    .action(async (name, args, options) => exitWith(await (await load.runCommands()).run(name, args, options)));

  command('resume <run>', 'continue a failed or interrupted run').action(async (run, options) =>
    exitWith(await (await load.runCommands()).resume(run, options)),
  );

  answerCommand('approve <run>', 'approve a gate, or allow what an agent asks')
    .option('--comment <text>', 'kept with the decision')
    .addOption(rememberOption())
    .action(async (run, options) =>
      exitWith(await (await load.runCommands()).respond(run, 'approve', options.comment, options)),
    );

  answerCommand('reject <run>', 'reject a gate, or refuse what an agent asks')
    .option('--reason <text>', 'kept with the decision, and given to the agent if the gate has a rework')
    .addOption(rememberOption())
    .action(async (run, options) =>
      exitWith(await (await load.runCommands()).respond(run, 'reject', options.reason, options)),
    );

  answerCommand('respond <run> <decision> [text]', 'give any of the answers that a gate lists').action(
    async (run, decision, text, options) =>
      exitWith(await (await load.runCommands()).respond(run, decision, text, options)),
  );

  command('cancel <run>', 'end a run and its processes').action(async (run, options) =>
    exitWith(await (await load.runCommands()).cancel(run, options)),
  );

  command('merge <run>', "merge a run's branch into the base branch, and remove its worktree")
    .option('--message <text>', 'for the commit of what is uncommitted')
    .action(async (run, options) => exitWith(await (await load.landingCommands()).merge(run, options)));

  command('discard <run>', "remove a run's worktree and branch, with the work in them")
    .option('--yes', 'do not ask first')
    .action(async (run, options) => exitWith(await (await load.landingCommands()).discard(run, options)));

  command('pr <run>', "push a run's branch, and open a pull request with gh")
    .option('--title <text>', "by default the run's title")
    .option('--body <text>', 'by default the subjects of the commits')
    .option('--draft', 'open it as a draft')
    .action(async (run, options) => exitWith(await (await load.landingCommands()).pullRequest(run, options)));

  command('diff <run>', 'show what a run has changed, new files included')
    .option('--stat', 'list the files only')
    .action(async (run, options) => exitWith(await (await load.landingCommands()).diff(run, options)));

  command('status [run]', 'show a run, or list the latest')
    .option('--events', "add the run's events")
    .action(async (run, options) => exitWith(await (await load.readCommands()).status(run, options)));

  command('list', 'list the workflows on offer here').action(async (options) =>
    exitWith(await (await load.readCommands()).list(options)),
  );

  command('validate [name]', 'check one workflow, or all').action(async (name, options) =>
    exitWith(await (await load.readCommands()).validate(name, options)),
  );

  command('cleanup [days]', 'delete the runs that ended more than 7 days ago, or that many').action(
    async (days, options) => exitWith(await (await load.runCommands()).cleanup(days, options)),
  );

  return workflow;
}
