// Adding and removing areas and contexts.
import path from 'node:path';
import { TarmacError } from '../../../shared/errors.ts';
import { pluralize } from '../../../shared/format-text.ts';
import { isObject } from '../../../shared/objects.ts';
import { SPECIAL_LISTS, toContextName } from '../../../shared/vault/lists.ts';
import type { Area } from '../../../shared/vault/project.ts';
import { foldCase } from '../../../shared/vault/text.ts';
import { isTag } from '../../../shared/vault/words.ts';
import { updateSettings } from '../../platform/config/config.ts';
import { requireList } from '../actions/lookup.ts';
import { ACTIONS_FOLDER } from '../catalog/list-index.ts';
import type { VaultOptions } from '../config/config.ts';
import { assertValidAreas, configFiles, loadConfig, requireArea } from '../config/config.ts';
import { filenameFromTitle } from '../format/filename.ts';
import { isBlank, splitFileLines } from '../format/lines.ts';
import { listTemplate } from '../format/templates.ts';
import type { VaultEdit, VaultStore } from '../write/store.ts';

export function validateNewArea(written: string, others: Area[]): Area {
  const area = { name: written.trim().replace(/\s+/g, ' '), kebab: filenameFromTitle(written) };
  if (!area.kebab) throw new TarmacError('invalid_input', `The area '${area.name}' needs a letter or a digit`);
  const twin = others.find(
    ({ name, kebab }) => foldCase(name) === foldCase(area.name) || foldCase(kebab) === foldCase(area.kebab),
  );
  if (twin) throw new TarmacError('conflict', `There is an area '${twin.name}' already`);
  return area;
}

/** The name is both a word of an action's line and that of a file, on any system that the vault is synced to. */
export function validateNewContext(written: string, others: string[]): string {
  const context = toContextName(written.trim());
  if (!isTag(context) || /[\\/:*?"<>|\p{Cc}]/u.test(context)) {
    const rule = 'must be one word that starts with a letter or a digit and can name a file, as @deep-work';
    throw new TarmacError('invalid_input', `The context '${written.trim()}' ${rule}`);
  }
  const twin = [...SPECIAL_LISTS, ...others].find((other) => foldCase(other) === foldCase(context));
  if (twin) throw new TarmacError('conflict', `There is a list ${twin} already`);
  return context;
}

export const contextFile = (dir: string, context: string): string =>
  path.join(dir, ACTIONS_FOLDER, 'contexts', `${context}.md`);

async function changeAreas(options: VaultOptions, change: (areas: Area[]) => Area[]): Promise<{ areas: Area[] }> {
  const { first, settings } = configFiles(options);
  if (first !== settings)
    throw new TarmacError('conflict', `EXECUTION_SYSTEM_MCP_CONFIG names ${first}, so change the areas in that file`);
  await updateSettings(options.home, (current) => {
    const { root, dir, areas } = assertValidAreas(loadConfig(options));
    // An area keeps any other keys that the user gave it.
    const written: unknown[] = Array.isArray(current.areas) ? current.areas : [];
    const whole = areas.map((area, index) => ({ ...(isObject(written[index]) && written[index]), ...area }));
    // A config that lists areas no longer inherits the vault's place from that of execution-system-mcp.
    const place = { execution_system_repo_path: root, execution_system_dir: path.relative(root, dir) || '.' };
    return { ...(written.length === 0 && place), areas: change(whole) };
  });
  return { areas: loadConfig(options).areas };
}

export const addArea = ({ options }: VaultStore, name: string) =>
  changeAreas(options, (areas) => [...areas, validateNewArea(name, areas)]);

export async function removeArea(store: VaultStore, name: string) {
  const area = await store.read(({ config, projects }) => {
    const found = requireArea(config, name);
    const { length } = projects.read().filter(({ areaFolder }) => foldCase(areaFolder) === foldCase(found.kebab));
    if (length > 0)
      throw new TarmacError('conflict', `${found.name} has ${pluralize(length, 'project')}, so it cannot be removed`);
    return found;
  });
  return changeAreas(store.options, (areas) => {
    if (areas.length === 1) throw new TarmacError('conflict', 'A vault needs at least one area');
    return areas.filter((other) => other.name !== area.name);
  });
}

export function addContext({ lists, drafts, config, today }: VaultEdit, name: string): { context: string } {
  const context = validateNewContext(name, lists.contextNames());
  drafts.open(contextFile(config.dir, context), { template: listTemplate(`${context}.md`, today) });
  return { context };
}

export function removeContext(edit: VaultEdit, name: string): { context: string } {
  const { path: file, context, state } = requireList(edit, name);
  if (!context || state !== 'next') throw new TarmacError('invalid_input', `${name} is a list that every vault has`);
  const draft = edit.drafts.open(file);
  if (splitFileLines(draft.frontMatter.body).some((line) => !isBlank(line) && !/^#+ /.test(line)))
    throw new TarmacError('conflict', `${context} still holds actions or notes, so it cannot be removed`);
  draft.isDeleted = true;
  return { context };
}
