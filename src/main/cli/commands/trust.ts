import path from 'node:path';
import { createCore } from '../../core.ts';
import { EXIT, type ExitCode } from '../exit.ts';

export async function trust(dir: string): Promise<ExitCode> {
  const core = createCore();
  const { folder } = await core.call('trust_folder', { folder: path.resolve(dir) }, { door: 'cli' });
  console.log(
    `Trusted ${folder}. Its own workflows, commands, scripts and settings now count in the app and over MCP.`,
  );
  await core.close();
  return EXIT.done;
}
