// Copies the sample's projects, actions and workflows into the user's own vault, for `tarmac init --sample`.
import fs from 'node:fs';
import path from 'node:path';
import { isObject } from '../../shared/objects.ts';
import type { OutputOf } from '../../shared/operations/index.ts';
import { updateSettings } from '../platform/config/config.ts';
import type { Home } from '../platform/system/home.ts';
import { AREAS, demoAgentConfig, renderTemplates } from './sample-home.ts';

const VAULT_FOLDER = path.join('vault', 'docs', 'execution_system');

/** The vault must be newly created. Only the empty lists that `init_vault` wrote are overwritten. */
export async function addSampleToVault(home: Home, vault: OutputOf<'init_vault'>, today: string): Promise<void> {
  for (const [name, text] of renderTemplates(today)) {
    const isWorkflow = !name.startsWith(VAULT_FOLDER);
    const file = isWorkflow
      ? path.join(vault.root, `.${name}`)
      : path.join(vault.dir, path.relative(VAULT_FOLDER, name));
    if (fs.existsSync(file) && !vault.created.includes(file)) continue;
    fs.mkdirSync(path.dirname(file), { recursive: true });
    // The scripted agent must not become the default, or it would answer for real work.
    fs.writeFileSync(file, isWorkflow ? text.replace(/^nodes:/m, 'provider: demo\n$&') : text);
  }
  const missing = AREAS.filter((area) => !vault.areas.some(({ name }) => name.toLowerCase() === area.kebab));
  await updateSettings(home, ({ areas, agents }) => ({
    areas: [...(Array.isArray(areas) ? areas : []), ...missing],
    agents: { demo: demoAgentConfig(), ...(isObject(agents) && agents) },
  }));
}
