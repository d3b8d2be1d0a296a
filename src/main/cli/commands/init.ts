import path from 'node:path';
import { createCore } from '../../core.ts';
import { expandTilde } from '../../platform/home.ts';
import { EXIT, type ExitCode } from '../exit.ts';

export async function init(folder = '.'): Promise<ExitCode> {
  const core = createCore();
  const dir = path.resolve(expandTilde(folder, core.home.user));
  const vault = await core.call('init_vault', { dir }, { door: 'cli', name: 'tarmac init' });
  await core.close();

  console.log(`${vault.created.length > 0 ? 'Created the action lists' : 'Opened the vault'} in ${vault.dir}`);
  console.log(`Projects: ${vault.projects}. Open actions: ${vault.actions}.`);
  console.log(`Areas: ${vault.areas.map(({ name }) => name).join(', ')}. Change them in ${vault.config}`);
  console.log('Tasks in other notes are not tracked. `tarmac import PATH` copies them to the inbox.');
  const override = core.home.env.EXECUTION_SYSTEM_MCP_CONFIG;
  if (override) console.error(`Warning: EXECUTION_SYSTEM_MCP_CONFIG is set, so ${override} still chooses the vault.`);
  return EXIT.done;
}
