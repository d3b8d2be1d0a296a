// The options that `tarmac delegate` and `tarmac workflow run` share.
import { type Command, Option } from 'commander';

export const PERMISSION_LEVELS = ['ask', 'edit', 'all'];

const collect = (value: string, earlier: string[] = []) => [...earlier, value];

export const withStartOptions = (command: Command): Command =>
  command
    .option('--input <name=value>', 'a value for one of its inputs; may be repeated', collect)
    .option('--worktree', 'work in a git worktree, as a workflow that calls an agent does anyway')
    .option('--no-worktree', 'work in the folder itself')
    .option('--base <branch>', 'the branch to start from and to merge into, and the value of $BASE_BRANCH')
    .addOption(new Option('--permissions <level>', 'what agents may do unasked').choices(PERMISSION_LEVELS));
