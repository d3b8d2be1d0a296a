import { Argument, type Command } from 'commander';
import type * as AgentCommands from '../commands/agent.ts';
import { exitWith } from '../terminal/exit.ts';
import { PERMISSION_LEVELS } from './start-options.ts';

export function declareAgentCommands(program: Command, loadCommands: () => Promise<typeof AgentCommands>): void {
  const agent = program.command('agent').description('install, list and test coding agents, and set what they may do');
  const command = (usage: string, description: string) =>
    agent.command(usage).description(description).option('--json', 'print one JSON document on stdout');
  const inRepository = (usage: string, description: string) =>
    command(usage, description).option('--cwd <dir>', 'the repository (default: this folder)');

  command('add <name>', 'install claude, codex, gemini or opencode, and make it the default if there is none').action(
    async (name, options) => exitWith(await (await loadCommands()).add(name, options)),
  );

  command('list', 'show which agents are there').action(async (options) =>
    exitWith(await (await loadCommands()).list(options)),
  );

  command('test <name>', 'send an agent one short prompt; exits 1 if it does not answer').action(
    async (name, options) => exitWith(await (await loadCommands()).test(name, options)),
  );

  command('default <name>', 'choose the agent for workflows that name none').action(async (name, options) =>
    exitWith(await (await loadCommands()).setDefault(name, options)),
  );

  inRepository('permissions', "show a repository's permission level and remembered answers, or set its level")
    .addArgument(new Argument('[level]').choices(PERMISSION_LEVELS))
    .action(async (level, options) => exitWith(await (await loadCommands()).permissions(level, options)));

  inRepository('forget <rule>', 'revoke a remembered answer, such as "execute: npm test"').action(
    async (rule, options) => exitWith(await (await loadCommands()).forget(rule, options)),
  );
}
