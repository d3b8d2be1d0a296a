import { Argument, type Command } from 'commander';
import type { LoadBridge } from '../client/app.ts';
import type * as ActionCommands from '../commands/actions.ts';
import type * as BriefCommands from '../commands/briefs.ts';
import type * as DelegateCommand from '../commands/delegate.ts';
import { exitWith } from '../terminal/exit.ts';
import { withStartOptions } from './start-options.ts';

const WORDS_HELP = "the action's id, or words that match one open action";

interface DailyLoaders {
  actions(): Promise<typeof ActionCommands>;
  briefs(): Promise<typeof BriefCommands>;
  delegate(): Promise<typeof DelegateCommand>;
  bridge: LoadBridge;
}

export function declareDailyCommands(program: Command, load: DailyLoaders): void {
  program
    .command('today')
    .description('what needs you, what is due, and what was done')
    .action(async () => exitWith(await (await load.briefs()).today()));

  program
    .command('add')
    .description('capture an action, into the inbox or its @context')
    .argument('<text...>', 'may hold @context, +project, and fields such as due:fri, defer:2w, pri:high or rec:1m')
    // The `-h` of `tarmac add check df -h` is a word of the action.
    .passThroughOptions()
    .allowUnknownOption()
    .action(async (words) => exitWith(await (await load.actions()).add(words)));

  program
    .command('actions')
    .description('list the open actions')
    .argument('[tags...]', 'only those of a @context, of a +project, or in the @inbox')
    .action(async (tags) => exitWith(await (await load.actions()).actions(tags)));

  program
    .command('done')
    .description('tick an action')
    .argument('<words...>', WORDS_HELP)
    .action(async (words) => exitWith(await (await load.actions()).done(words)));

  const delegate = program
    .command('delegate')
    .description('hand an action to a workflow')
    .argument('<words...>', WORDS_HELP)
    .requiredOption('-w, --workflow <name>', 'one from `tarmac workflow list`')
    .option('--instructions <text>', "what the workflow is told (default: the action's text and notes)")
    .option('--cwd <dir>', "the folder to work in (default: the project's repo, else a new empty one)");
  withStartOptions(delegate)
    .option('--continue-run <run>', 'go on in the worktree and branch of a finished run')
    .option('--no-complete', 'return the action to its list when the run succeeds, rather than tick it')
    .action(async (words, options) => exitWith(await (await load.delegate()).delegate(words, options, load.bridge)));

  program
    .command('brief')
    .description('print a brief as Markdown, or save it in the vault')
    .addArgument(new Argument('<kind>').choices(['daily', 'weekly', 'project', 'run']))
    .argument('[subject...]', "a project's title or filename, or a run's id")
    .option('--save', "write it to the vault's briefs folder")
    .option('--overwrite', 'save it even over a version that was edited by hand')
    .action(async (kind, subject, options) => exitWith(await (await load.briefs()).brief(kind, subject, options)));
}
