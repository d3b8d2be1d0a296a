import fs from 'node:fs';
import path from 'node:path';
import { groupBy } from '../../../shared/collections.ts';
import { localDay } from '../../../shared/days.ts';
import { TarmacError } from '../../../shared/errors.ts';
import { capitalize } from '../../../shared/format-text.ts';
import type { OutputOf } from '../../../shared/operations/index.ts';
import type { VaultRequest } from '../../../shared/operations/vault/set-up.ts';
import { STARTER_AREAS, STARTER_CONTEXTS } from '../../../shared/vault/defaults.ts';
import type { Area } from '../../../shared/vault/project.ts';
import { foldCase } from '../../../shared/vault/text.ts';
import { configFile, readOwnConfig, updateSettings } from '../../platform/config/config.ts';
import { isFolder, isInside } from '../../platform/files/read.ts';
import { listOpenTasks } from '../actions/queries.ts';
import { ACTIONS_FOLDER } from '../catalog/list-index.ts';
import { PROJECTS_FOLDER } from '../catalog/project-index.ts';
import { FolderNode } from '../catalog/tree.ts';
import { createView, VaultIndex, type VaultView } from '../catalog/view.ts';
import type { VaultOptions } from '../config/config.ts';
import { DEFAULT_DIR, tryLoadConfig } from '../config/config.ts';
import { filenameFromTitle } from '../format/filename.ts';
import { sortByText } from '../format/sort.ts';
import { listTemplate } from '../format/templates.ts';
import { findProblemFiles } from '../review/audits.ts';
import { VaultStore } from '../write/store.ts';
import { contextFile, validateNewArea, validateNewContext } from './areas-and-contexts.ts';
import { resolveUserPath } from './user-path.ts';

const VAULT_FOLDERS = [ACTIONS_FOLDER, PROJECTS_FOLDER];

const containsVault = (dir: string) => VAULT_FOLDERS.some((name) => isFolder(path.join(dir, name)));

/** The execution-system folder of a vault that is already there: in a usual place, or one folder down. */
function findVault(root: string, configured: string): string | undefined {
  const defaults = [configured, DEFAULT_DIR, '.'].map((inner) => path.resolve(root, inner));
  const below = new FolderNode(root).list().folders.map((folder) => folder.path);
  return [...defaults, ...below].find((dir) => isInside(root, dir) && containsVault(dir));
}

/** One for each area folder, named as the config or most of its projects name it. */
function areasFromFolders({ projects }: VaultIndex, known: Area[]): Area[] {
  const byFolder = groupBy(projects.read(), ({ areaFolder }) => areaFolder);
  const folders = sortByText([...new Set(projects.areaFolders().map(({ name }) => name))], (name) => name);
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
      capitalize(kebab.replace(/(?!^)[-_]+/g, ' ')),
    ];
    const name = names.find((candidate) => candidate && !taken.has(foldCase(candidate)));
    if (!name) return [];
    taken.add(foldCase(name));
    return { name, kebab };
  });
}

/** Each name is checked against those before it. */
function createEach<Item>(names: string[], make: (name: string, before: Item[]) => Item): Item[] {
  const made: Item[] = [];
  for (const name of names) made.push(make(name, made));
  return made;
}

function starterFiles(dir: string, contexts: string[]): string[] {
  if (isFolder(path.join(dir, ACTIONS_FOLDER))) return [];
  const { special, inbox, completed } = new VaultIndex(dir).lists;
  const fixed = [...special, inbox, completed].map((list) => list.path);
  return [...createEach(contexts, validateNewContext).map((context) => contextFile(dir, context)), ...fixed];
}

/** What opening the folder comes to. It only reads. */
async function planVault(given: VaultOptions, request: VaultRequest) {
  // It is Tarmac's own config that gets written, whatever file the environment names.
  const options = { ...given, configFile: null };
  const { home } = options;
  const root = resolveUserPath(home, request.dir);
  if (fs.existsSync(root) && !isFolder(root)) throw new TarmacError('invalid_input', `${root} is not a folder`);
  const configured = readOwnConfig(home)?.execution_system_dir;
  const preferred =
    typeof configured === 'string' && isInside(root, path.resolve(root, configured)) ? configured : DEFAULT_DIR;
  const found = findVault(root, preferred);
  const dir = found ?? path.resolve(root, preferred);

  const usable = tryLoadConfig(options);
  const current = usable?.areasProblem ? undefined : usable;
  const known = current?.areas ?? [];
  const asked = found ? [] : createEach(request.areas ?? [], validateNewArea);
  const index = new VaultIndex(dir);
  const inFolders = current?.dir === dir ? [] : await index.runner.run(() => areasFromFolders(index, known));
  // A vault that was moved keeps the areas that have no project yet.
  const wasMoved = found && current && !isFolder(current.dir);
  const isNew = (area: Area) =>
    !known.some(({ name, kebab }) => kebab === area.kebab || foldCase(name) === foldCase(area.name));
  const added = inFolders.filter(isNew);
  const fromFolders = wasMoved ? (added.length > 0 ? [...known, ...added] : []) : inFolders;
  const areas =
    [asked, fromFolders, known].find(({ length }) => length > 0) ?? createEach(STARTER_AREAS, validateNewArea);
  const files = starterFiles(dir, request.contexts ?? STARTER_CONTEXTS);
  return {
    catalog: index,
    options,
    root,
    dir,
    found,
    configured,
    preferred,
    areas,
    keepsAreas: areas === known,
    files,
  };
}

const countContents = (view: VaultView) => ({
  projects: view.projects.read().length,
  actions: listOpenTasks(view).length,
});

export async function previewVault(given: VaultOptions, request: VaultRequest): Promise<OutputOf<'preview_vault'>> {
  const { catalog, root, dir, found, preferred, areas, files } = await planVault(given, request);
  const view = createView(catalog, { root, dir, areas }, localDay(given.clock.now()));
  return view.runner.run(() => ({
    root,
    dir,
    found: found !== undefined,
    lookedFor: { folders: VAULT_FOLDERS, usualPlace: preferred },
    areas,
    toCreate: files.map((file) => path.relative(dir, file)),
    ...countContents(view),
    troubled: findProblemFiles(view).map(({ file }) => path.relative(dir, file)),
  }));
}

export async function initVault(given: VaultOptions, request: VaultRequest): Promise<OutputOf<'init_vault'>> {
  const { options, root, dir, configured, areas, keepsAreas, files } = await planVault(given, request);
  fs.mkdirSync(dir, { recursive: true });
  const inner = path.relative(root, dir).split(path.sep).join('/') || '.';
  await updateSettings(options.home, (settings) => ({
    execution_system_repo_path: root,
    execution_system_dir: inner === DEFAULT_DIR && configured === undefined ? undefined : inner,
    // Areas that stay as they are keep any other keys that the user gave them.
    areas: keepsAreas && Array.isArray(settings.areas) ? settings.areas : areas,
  }));

  const store = new VaultStore(options);
  const created = await store.edit(({ drafts, today }) =>
    files.filter((file) => !drafts.open(file, { template: listTemplate(path.basename(file), today) }).stats),
  );
  return { root, dir, config: configFile(options.home), areas, created, ...(await store.read(countContents)) };
}
