import type { Command } from 'commander';
import { exitWith } from '../exit.ts';

const EXIT_CODES = `
run, resume, approve, reject and respond carry the run on until it stops, and exit 0 if it completed,
1 if it failed, was cancelled or interrupted, or found its folder in use, and 3 if it waits for a person.
Every command exits 2 if it cannot be carried out as given, and has then changed nothing.`;

const collect = (value: string, earlier: string[] = []) => [...earlier, value];

export function declareWorkflowCommands(program: Command): void {
  const workflow = program
    .command('workflow')
    .description('run workflows, answer their gates and look at their runs')
    .addHelpText('after', EXIT_CODES);
  const driving = () => import('./driving.ts');
  const looking = () => import('./looking.ts');

  const command = (usage: string, description: string) =>
    workflow
      .command(usage)
      .description(description)
      .option('--cwd <dir>', 'the folder to work in, or one inside its git repository')
      .option('--store <store>', 'sqlite (the default), fs, or a postgres:// URL')
      .option('--json', 'print one JSON document on stdout, and all else on stderr');
  const answering = (usage: string, description: string) =>
    command(usage, description).option('--node <id>', 'which approval, if several wait');

  command('run <name> [args...]', 'start a run')
    .option('--input <name=value>', 'a value for one of its inputs; may be repeated', collect)
    .option('--base <branch>', 'the value of $BASE_BRANCH')
    .option('--allow-tools', "allow whatever the run's agents ask to do")
    .action(async (name, args, options) => exitWith(await (await driving()).run(name, args, options)));

  command('resume <run>', 'continue a failed or interrupted run').action(async (run, options) =>
    exitWith(await (await driving()).resume(run, options)),
  );

  answering('approve <run>', 'approve a gate, or allow what an agent asks')
    .option('--comment <text>', 'kept with the decision')
    .action(async (run, options) =>
      exitWith(await (await driving()).respond(run, 'approve', options.comment, options)),
    );

  answering('reject <run>', 'reject a gate, or refuse what an agent asks')
    .option('--reason <text>', 'kept with the decision, and given to the agent if the gate has a rework')
    .action(async (run, options) => exitWith(await (await driving()).respond(run, 'reject', options.reason, options)));

  answering('respond <run> <decision> [text]', 'give any of the answers that a gate lists').action(
    async (run, decision, text, options) => exitWith(await (await driving()).respond(run, decision, text, options)),
  );

  command('cancel <run>', 'end a run and its processes').action(async (run, options) =>
    exitWith(await (await driving()).cancel(run, options)),
  );

  command('status [run]', 'show a run, or list the latest')
    .option('--events', "add the run's events")
    .action(async (run, options) => exitWith(await (await looking()).status(run, options)));

  command('list', 'list the workflows on offer here').action(async (options) =>
    exitWith(await (await looking()).list(options)),
  );

  command('validate [name]', 'check one workflow, or all').action(async (name, options) =>
    exitWith(await (await looking()).validate(name, options)),
  );

  command('cleanup [days]', 'delete the runs that ended more than 7 days ago, or that many').action(
    async (days, options) => exitWith(await (await driving()).cleanup(days, options)),
  );
}
