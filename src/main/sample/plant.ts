// The sample's projects, actions and workflows in a vault that the user keeps.
import fs from 'node:fs';
import path from 'node:path';
import { isObject } from '../../shared/objects.ts';
import type { OutputOf } from '../../shared/operations/index.ts';
import { updateSettings } from '../platform/config/config.ts';
import type { Home } from '../platform/system/home.ts';
import { AREAS, demoAgent, templates } from './furnish.ts';

const VAULT = path.join('vault', 'docs', 'execution_system');

/** For a vault that has just been created. It replaces the empty lists written then, and no other file. */
export async function plantSample(home: Home, vault: OutputOf<'init_vault'>, today: string): Promise<void> {
  for (const [name, text] of templates(today)) {
    const isWorkflow = !name.startsWith(VAULT);
    const file = isWorkflow ? path.join(vault.root, `.${name}`) : path.join(vault.dir, path.relative(VAULT, name));
    if (fs.existsSync(file) && !vault.created.includes(file)) continue;
    fs.mkdirSync(path.dirname(file), { recursive: true });
    // The scripted agent must not become the default, or it would answer for real work.
    fs.writeFileSync(file, isWorkflow ? text.replace(/^nodes:/m, 'provider: demo\n$&') : text);
  }
  const missing = AREAS.filter((area) => !vault.areas.some(({ name }) => name.toLowerCase() === area.kebab));
  await updateSettings(home, ({ areas, agents }) => ({
    areas: [...(Array.isArray(areas) ? areas : []), ...missing],
    agents: { demo: demoAgent(), ...(isObject(agents) && agents) },
  }));
}
