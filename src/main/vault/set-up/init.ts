import fs from 'node:fs';
import path from 'node:path';
import { groupBy } from '../../../shared/collections.ts';
import { TarmacError } from '../../../shared/errors.ts';
import type { OutputOf } from '../../../shared/operations/index.ts';
import type { Area } from '../../../shared/vault/project.ts';
import { configFile, readConfigFile, updateSettings } from '../../platform/config.ts';
import { isFolder, isInside } from '../../platform/files.ts';
import { openTasks } from '../actions/queries.ts';
import { ACTIONS_FOLDER } from '../catalog/lists.ts';
import { PROJECTS_FOLDER, Projects } from '../catalog/projects.ts';
import { FolderNode } from '../catalog/tree.ts';
import { DEFAULT_DIR, usableConfig } from '../config.ts';
import { filenameFromTitle } from '../format/filename.ts';
import { listTemplate } from '../format/templates.ts';
import { fold, sortedBy } from '../format/text.ts';
import { type Edit, Store } from '../store.ts';
import type { VaultOptions } from '../types.ts';
import { givenPath } from './given-path.ts';

const STARTER_AREAS = ['Career', 'Health', 'Home', 'Finance', 'Learning'].map((name) => ({
  name,
  kebab: name.toLowerCase(),
}));
const STARTER_CONTEXTS = ['@laptop', '@phone', '@home', '@errands'];

const holdsVault = (dir: string) => [ACTIONS_FOLDER, PROJECTS_FOLDER].some((name) => isFolder(path.join(dir, name)));

/** The execution-system folder of a vault that is already there: in a usual place, or one folder down. */
function findVault(root: string, configured: string): string | undefined {
  const usual = [configured, DEFAULT_DIR, '.'].map((inner) => path.resolve(root, inner));
  const below = new FolderNode(root).list().folders.map((folder) => folder.path);
  return [...usual, ...below].find((dir) => isInside(root, dir) && holdsVault(dir));
}

/** One for each area folder, named as the config or most of its projects name it. */
function areasFromFolders(dir: string, known: Area[]): Area[] {
  const projects = new Projects(dir);
  const byFolder = groupBy(projects.read(), ({ areaFolder }) => areaFolder);
  const folders = sortedBy([...new Set(projects.areaFolders().map(({ name }) => name))], (name) => name);
  const taken = new Set<string>();
  return folders.flatMap((kebab) => {
    const written = (byFolder.get(kebab) ?? []).flatMap((project) => project.field('area') ?? []);
    const commonest = [...groupBy(written, (name) => name)]
      .sort(([, a], [, b]) => b.length - a.length)
      .map(([name]) => name);
    const names = [
      known.find((area) => area.kebab === kebab)?.name,
      commonest.find((name) => filenameFromTitle(name) === filenameFromTitle(kebab)),
      // Such as "Family & Friends" in `family-and-friends`, but not a project that was filed in the wrong folder.
      commonest.find((name) => !folders.includes(filenameFromTitle(name))),
      kebab.charAt(0).toUpperCase() + kebab.slice(1).replace(/[-_]+/g, ' '),
    ];
    const name = names.find((candidate) => candidate && !taken.has(fold(candidate)));
    if (!name) return [];
    taken.add(fold(name));
    return { name, kebab };
  });
}

function writeStarterLists({ lists, drafts, config, today }: Edit): string[] {
  const contexts = STARTER_CONTEXTS.map((context) =>
    path.join(config.dir, ACTIONS_FOLDER, 'contexts', `${context}.md`),
  );
  const files = [...contexts, ...[...lists.special, lists.inbox, lists.completed].map((place) => place.path)];
  return files.filter((file) => !drafts.open(file, { template: listTemplate(path.basename(file), today) }).stats);
}

export async function init(given: VaultOptions, folder: string): Promise<OutputOf<'init_vault'>> {
  // It is Tarmac's own config that gets written, whatever file the environment names.
  const options = { ...given, configFile: null };
  const { home } = options;
  const root = givenPath(home, folder);
  if (fs.existsSync(root) && !isFolder(root)) throw new TarmacError('invalid_input', `${root} is not a folder`);
  const configured = readConfigFile(configFile(home))?.execution_system_dir;
  const preferred =
    typeof configured === 'string' && isInside(root, path.resolve(root, configured)) ? configured : DEFAULT_DIR;
  const found = findVault(root, preferred);
  const dir = found ?? path.resolve(root, preferred);

  const current = usableConfig(options);
  const known = current?.areas ?? [];
  const fromFolders = current?.dir === dir ? [] : areasFromFolders(dir, known);
  const areas = [fromFolders, known].find(({ length }) => length > 0) ?? STARTER_AREAS;

  fs.mkdirSync(dir, { recursive: true });
  const inner = path.relative(root, dir).split(path.sep).join('/') || '.';
  await updateSettings(home, (settings) => ({
    execution_system_repo_path: root,
    execution_system_dir: inner === DEFAULT_DIR && configured === undefined ? undefined : inner,
    // Areas that stay as they are keep any other keys that the user gave them.
    areas: areas === known && Array.isArray(settings.areas) ? settings.areas : areas,
  }));

  const store = new Store(options);
  const created = await store.edit((edit) => (isFolder(path.join(dir, ACTIONS_FOLDER)) ? [] : writeStarterLists(edit)));
  const counts = await store.read((view) => ({
    projects: view.projects.read().length,
    actions: openTasks(view).length,
  }));
  return { root, dir, config: configFile(home), areas, created, ...counts };
}
