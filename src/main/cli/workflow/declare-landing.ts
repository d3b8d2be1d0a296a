import type { Command } from 'commander';

/** `command` declares a subcommand with the options that all share. */
export function declareLandingCommands(_command: (usage: string, description: string) => Command): void {}
