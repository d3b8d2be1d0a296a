// The `tarmac` command. Declaring a command loads none of its code: that is in `load`, and happens when it is run.

import { Command, CommanderError } from 'commander';
import { redactPasswords } from '../../shared/redact-passwords.ts';
import { version } from '../platform/system/package.ts';
import { declareAgentCommands } from './declarations/agent.ts';
import { declareDailyCommands } from './declarations/daily.ts';
import { declareWorkflowCommands } from './declarations/workflow.ts';
import { EXIT, exitWith, exitWithError } from './terminal/exit.ts';

const load = {
  actions: () => import('./commands/actions.ts'),
  agent: () => import('./commands/agent.ts'),
  app: () => import('./commands/app.ts'),
  briefs: () => import('./commands/briefs.ts'),
  call: () => import('./commands/call.ts'),
  delegate: () => import('./commands/delegate.ts'),
  doctor: () => import('./commands/doctor.ts'),
  import: () => import('./commands/import.ts'),
  init: () => import('./commands/init.ts'),
  mcp: () => import('./commands/mcp.ts'),
  serve: () => import('./commands/serve.ts'),
  trust: () => import('./commands/trust.ts'),
  worker: () => import('./commands/worker.ts'),
  runCommands: () => import('./workflow/run-commands.ts'),
  readCommands: () => import('./workflow/read-commands.ts'),
  landingCommands: () => import('./workflow/landing-commands.ts'),
  // It brings in the MCP SDK, which is slow to load, and is of use only while an app is running.
  bridge: () => import('../mcp/bridge.ts'),
};

const NEXT_STEP = `
New here? \`tarmac app --sample\` opens a sample vault that needs no account.
\`tarmac init DIR\` sets up your own, and \`tarmac doctor\` says what is missing.`;

const program = new Command('tarmac')
  .description('Projects and next actions in plain Markdown, handed to durable workflows.')
  .version(version)
  .enablePositionalOptions()
  .addHelpText('after', NEXT_STEP)
  .configureOutput({ outputError: (text, write) => write(redactPasswords(text)) })
  .exitOverride();

const SAMPLE_HELP = 'use a disposable sample vault with a scripted agent';

const loadServe = async () => (await load.serve()).serve;

declareDailyCommands(program.commandsGroup('Every day:'), load);

program.commandsGroup('The app, and other programs:');

program
  .command('app')
  .description('open the window, or the browser version where there can be none')
  .option('--sample', SAMPLE_HELP)
  .option('--capture', 'open quick capture; bind this to a key of your desktop')
  .action(async (options) => exitWith(await (await load.app()).app(options, loadServe)));

program
  .command('serve')
  .description('run the app without its window, for a browser on this machine')
  .option('--port <number>', 'the port on 127.0.0.1; 0 takes a free one (default: 4717, if free)')
  .option('--sample', SAMPLE_HELP)
  .action(async (options) => exitWith(await (await loadServe())(options)));

program
  .command('mcp')
  .description('serve MCP on stdio, through the app if it is up')
  .option('--toolsets <names>', 'comma-separated, out of vault, runs and docs (default: all)')
  .option('--read-only', 'offer only the tools that change nothing')
  .action(async (options) => exitWith(await (await load.mcp()).mcp(options)));

program
  .command('call [tool] [json]')
  .description('call any tool and print its result, or list the tools')
  .action(async (tool, json) => exitWith(await (await load.call()).call(tool, json, load.bridge)));

const workflow = declareWorkflowCommands(program, load);

program.commandsGroup('Setting up:');

program
  .command('init [dir]')
  .description('use the vault in a folder (default: this one), creating one if there is none')
  .option('--sample', 'fill a new vault with sample projects, and add workflows with a scripted agent')
  .action(async (dir, options) => exitWith(await (await load.init()).init(dir, options)));

program
  .command('import <path>')
  .description('list the open tasks of Markdown notes or of a todo.txt, to copy them to the inbox')
  .option('--yes', 'copy them')
  .action(async (path, options) => exitWith(await (await load.import()).importTasks(path, options)));

declareAgentCommands(program, load.agent);

program
  .command('worker')
  .description('take the runs that were queued in a Postgres store, until stopped')
  .option('--store <url>', "a postgres:// URL (default: the config's store)")
  .option('--concurrency <number>', 'how many runs at once (default: 4)')
  .action(async (options) => exitWith(await (await load.worker()).worker(options)));

program
  .command('trust <dir>')
  .description("let a folder's own workflows run from the app and over MCP")
  .action(async (dir) => exitWith(await (await load.trust()).trust(dir)));

program
  .command('doctor')
  .description('check the config, vault, store, agents and programs, and say how to fix each')
  .option('--set-store-aside', 'first rename what is damaged in the run store, so that runs work again')
  .option('--dismiss-missing-store', 'stop reporting that the run store went missing')
  .action(async (options) => exitWith(await (await load.doctor()).doctor(options, load.bridge)));

// Commander's own help command takes one word, and so would explain `workflow` for `workflow run`.
program
  .command('help [command...]')
  .description('explain a command')
  .action((words: string[]) => {
    const findSubcommand = (parent: Command, word: string) =>
      parent.commands.find((command) => [command.name(), ...command.aliases()].includes(word)) ??
      parent.error(`error: unknown command '${word}'`);
    words.reduce(findSubcommand, program).help();
  });

function addUsageHints({ commands }: Command, parent: string): void {
  for (const command of commands) {
    const commandPath = `${parent} ${command.name()}`;
    addUsageHints(
      command.showHelpAfterError(`Usage: ${commandPath} ${command.usage()}\n\`${commandPath} --help\` says more.`),
      commandPath,
    );
  }
}
addUsageHints(program, 'tarmac');

const misplaced = workflow.commands.find((command) => command.name() === process.argv[2]);
if (misplaced)
  program.showSuggestionAfterError(false).showHelpAfterError(`(Did you mean tarmac workflow ${misplaced.name()}?)`);

if (process.argv.length <= 2) program.outputHelp();
else {
  // Left to guess, commander takes Electron run as Node for a packaged app, and the script's path for the command.
  program.parseAsync(process.argv, { from: 'node' }).catch((error) =>
    // Commander has already printed its own errors, and throws for --help too.
    error instanceof CommanderError
      ? exitWith(error.exitCode === 0 ? EXIT.done : EXIT.refused, error.message)
      : exitWithError(error),
  );
}
