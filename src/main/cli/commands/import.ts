import path from 'node:path';
import { counted } from '../../../shared/words.ts';
import { createCore } from '../../core.ts';
import { expandTilde } from '../../platform/home.ts';
import { EXIT, type ExitCode } from '../exit.ts';

const taskCount = (count: number) => counted(count, 'task');

export async function importTasks(source: string, { yes = false }): Promise<ExitCode> {
  const core = createCore();
  const input = { path: path.resolve(expandTilde(source, core.home.user)), confirm: yes };
  const { tasks, added, skipped } = await core.call('import_tasks', input, { door: 'cli', name: 'tarmac import' });
  await core.close();

  for (const { file, reason } of skipped) console.error(`Skipped ${file}: ${reason}`);
  for (const { text, known } of tasks) console.log(`${known ? '=' : '+'} ${text}`);
  const fresh = tasks.filter(({ known }) => !known).length;
  if (fresh < tasks.length)
    console.log(`${taskCount(tasks.length - fresh)} (=) imported before, or already in the vault.`);
  if (tasks.length === 0) console.log(`No open tasks in ${input.path}`);
  else if (yes) console.log(`Copied ${taskCount(added)} to the inbox.`);
  else if (fresh > 0) console.log(`Run again with --yes to copy ${taskCount(fresh)} (+) to the inbox.`);
  return EXIT.done;
}
