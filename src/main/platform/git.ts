import { execFile } from 'node:child_process';
import { promisify } from 'node:util';

/** What git prints, trimmed; undefined if it fails, as it does outside a repository or when it is not installed. */
export async function askGit(cwd: string, env: NodeJS.ProcessEnv, ...args: string[]): Promise<string | undefined> {
  const result = await promisify(execFile)('git', args, { cwd, env }).catch(() => undefined);
  return result?.stdout.trim() || undefined;
}
