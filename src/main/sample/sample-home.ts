import fs from 'node:fs';
import path from 'node:path';
import { addDays } from '../../shared/days.ts';
import { TarmacError } from '../../shared/errors.ts';
import { configFile } from '../platform/config/config.ts';
import { removeTree } from '../platform/files/remove-tree.ts';
import type { Home } from '../platform/system/home.ts';
import { packagePath } from '../platform/system/package.ts';

const MARKER_FILE = 'SAMPLE.txt';
export const AREAS = ['Work', 'Home', 'Health', 'Learning'].map((name) => ({ name, kebab: name.toLowerCase() }));
/** Not deleted on a reset. Another process may be using the app's lock. */
const KEPT_NAMES = new Set([MARKER_FILE, 'locks']);

async function clearSampleHome(home: Home): Promise<void> {
  const names = fs.readdirSync(home.folder());
  const leftovers = names.filter((name) => !KEPT_NAMES.has(name));
  if (leftovers.length > 0 && !names.includes(MARKER_FILE)) {
    throw new TarmacError('conflict', `${home.root} holds files that are not the sample's. Move them elsewhere first.`);
  }
  fs.writeFileSync(home.path(MARKER_FILE), "Tarmac's sample. This folder is emptied each time the sample starts.\n");
  for (const name of leftovers) await removeTree(home.path(name));
}

/** The sample's files, by name. In them, `{{-3}}` stands for three days ago and `{{+3}}` for three days from now. */
export function renderTemplates(today: string): [name: string, text: string][] {
  const folder = packagePath('resources', 'sample');
  const names = fs
    .readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((name) => /\.(md|yaml)$/.test(name));
  return names.map((name) => {
    const template = fs.readFileSync(path.join(folder, name), 'utf8');
    return [name, template.replace(/\{\{([+-]\d+)\}\}/g, (_, days) => addDays(today, Number(days)))];
  });
}

export const demoAgentConfig = () => ({
  command: process.execPath,
  args: [packagePath('dist', 'demo-agent.js')],
  // In the desktop app `execPath` is Electron, and this variable makes it run as Node.
  env: { ELECTRON_RUN_AS_NODE: '1' },
});

/** Replaces all that is in `home` with the sample's vault, workflows and config. */
export async function writeSampleHome(home: Home, today: string): Promise<void> {
  await clearSampleHome(home);
  for (const [name, text] of renderTemplates(today)) {
    home.folder(path.dirname(name));
    fs.writeFileSync(home.path(name), text);
  }
  const config = {
    execution_system_repo_path: home.path('vault'),
    areas: AREAS,
    agents: { demo: demoAgentConfig() },
    default_agent: 'demo',
  };
  fs.writeFileSync(configFile(home), `${JSON.stringify(config, null, 2)}\n`);
}
