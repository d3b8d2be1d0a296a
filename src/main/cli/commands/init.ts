import { localDay } from '../../../shared/days.ts';
import { systemClock } from '../../platform/system/clock.ts';
import { addSampleToVault } from '../../sample/add-to-vault.ts';
import { CLI_CALLER, resolvePathArgument, withCore } from '../client/core.ts';

const FIRST_STEPS = '`tarmac add "Call the dentist @phone due:fri"`, then `tarmac today` or `tarmac app`.';
const SAMPLE_STEPS = '`tarmac today`, then `tarmac delegate login redirect --workflow plan-and-build`.';

export const init = (folder: string | undefined, { sample = false }) =>
  withCore(async (core) => {
    const before = await core.call('vault_status', {}, CLI_CALLER);
    const openVault = () => core.call('init_vault', { dir: resolvePathArgument(core, folder) }, CLI_CALLER);
    const found = await openVault();
    // Made-up commitments must never mix with real ones.
    const addsSample = sample && found.created.length > 0 && found.projects === 0;
    if (addsSample) await addSampleToVault(core.home, found, localDay(systemClock.now()));
    const vault = addsSample ? await openVault() : found;

    console.log(`${found.created.length > 0 ? 'Created the action lists' : 'Opened the vault'} in ${vault.dir}`);
    console.log(`Projects: ${vault.projects}. Open actions: ${vault.actions}.`);
    console.log(`Areas: ${vault.areas.map(({ name }) => name).join(', ')}. Change them in ${vault.config}`);
    console.log('Tasks in other notes are not tracked. `tarmac import PATH` copies them to the inbox.');
    if (sample && !addsSample) console.log('A vault was there already, so the sample was not added.');
    const override = core.home.env.EXECUTION_SYSTEM_MCP_CONFIG;
    if (before.ready && before.dir !== vault.dir && !override)
      console.log(
        `Until now the vault was in ${before.root}. It is untouched, and \`tarmac init\` there goes back to it.`,
      );
    console.log(`\nNext: ${addsSample ? SAMPLE_STEPS : FIRST_STEPS}`);
    if (override) console.error(`Warning: EXECUTION_SYSTEM_MCP_CONFIG is set, so ${override} still chooses the vault.`);
  });
