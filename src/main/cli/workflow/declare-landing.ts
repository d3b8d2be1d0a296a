import type { Command } from 'commander';
import { exitWith } from '../exit.ts';

/** `command` declares a subcommand with the options that all share. */
export function declareLandingCommands(command: (usage: string, description: string) => Command): void {
  const landing = () => import('./landing.ts');

  command('merge <run>', "merge a run's branch into the base branch, and remove its worktree")
    .option('--message <text>', 'for the commit of what is uncommitted')
    .action(async (run, options) => exitWith(await (await landing()).merge(run, options)));

  command('discard <run>', "remove a run's worktree and branch, with the work in them")
    .option('--yes', 'do not ask first')
    .action(async (run, options) => exitWith(await (await landing()).discard(run, options)));

  command('pr <run>', "push a run's branch, and open a pull request with gh")
    .option('--title <text>', "by default the run's title")
    .option('--body <text>', 'by default the subjects of the commits')
    .option('--draft', 'open it as a draft')
    .action(async (run, options) => exitWith(await (await landing()).pullRequest(run, options)));

  command('diff <run>', 'show what a run has changed, new files included')
    .option('--stat', 'list the files only')
    .action(async (run, options) => exitWith(await (await landing()).diff(run, options)));
}
