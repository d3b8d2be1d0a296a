import path from 'node:path';
import { localDay } from '../../../shared/days.ts';
import { createCore } from '../../core.ts';
import { systemClock } from '../../platform/clock.ts';
import { expandTilde } from '../../platform/home.ts';
import { EXIT, type ExitCode } from '../exit.ts';

const FIRST_STEPS = '`tarmac add "Call the dentist @phone due:fri"`, then `tarmac today` or `tarmac app`.';
const SAMPLE_STEPS = '`tarmac today`, then `tarmac delegate login redirect --workflow plan-and-build`.';

export async function init(folder: string | undefined, { sample = false }): Promise<ExitCode> {
  const core = createCore();
  const dir = path.resolve(expandTilde(folder ?? '.', core.home.user));
  const open = () => core.call('init_vault', { dir }, { door: 'cli', name: 'tarmac init' });
  const found = await open();
  // Made-up commitments must never mix with real ones.
  const plants = sample && found.created.length > 0 && found.projects === 0;
  if (plants) await (await import('../../sample/plant.ts')).plantSample(core.home, found, localDay(systemClock.now()));
  const vault = plants ? await open() : found;
  await core.close();

  console.log(`${found.created.length > 0 ? 'Created the action lists' : 'Opened the vault'} in ${vault.dir}`);
  console.log(`Projects: ${vault.projects}. Open actions: ${vault.actions}.`);
  console.log(`Areas: ${vault.areas.map(({ name }) => name).join(', ')}. Change them in ${vault.config}`);
  console.log('Tasks in other notes are not tracked. `tarmac import PATH` copies them to the inbox.');
  if (sample && !plants) console.log('A vault was there already, so the sample was not added.');
  console.log(`\nNext: ${plants ? SAMPLE_STEPS : FIRST_STEPS}`);
  const override = core.home.env.EXECUTION_SYSTEM_MCP_CONFIG;
  if (override) console.error(`Warning: EXECUTION_SYSTEM_MCP_CONFIG is set, so ${override} still chooses the vault.`);
  return EXIT.done;
}
