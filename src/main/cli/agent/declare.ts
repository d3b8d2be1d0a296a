import type { Command } from 'commander';

export function declareAgentCommands(program: Command): void {
  program.command('agent').description('install, list and test coding agents');
}
