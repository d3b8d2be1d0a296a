import { pluralize } from '../../../shared/format-text.ts';
import { CLI_CALLER, resolvePathArgument, withCore } from '../client/core.ts';
import { printable } from '../terminal/text.ts';

const taskCount = (count: number) => pluralize(count, 'task');

export const importTasks = (source: string, { yes = false }) =>
  withCore(async (core) => {
    const input = { path: resolvePathArgument(core, source), confirm: yes };
    const { tasks, added, skipped } = await core.call('import_tasks', input, CLI_CALLER);

    for (const { file, reason } of skipped) console.error(printable(`Skipped ${file}: ${reason}`));
    for (const { text, known } of tasks) console.log(`${known ? '=' : '+'} ${printable(text)}`);
    const fresh = tasks.filter(({ known }) => !known).length;
    if (fresh < tasks.length)
      console.log(`${taskCount(tasks.length - fresh)} (=) imported before, or already in the vault.`);
    if (tasks.length === 0) console.log(`No open tasks in ${input.path}`);
    else if (yes) console.log(`Copied ${taskCount(added)} to the inbox.`);
    else if (fresh > 0) console.log(`Run again with --yes to copy ${taskCount(fresh)} (+) to the inbox.`);
  });
