// What the config says of one folder: whether it is trusted, and its entry under `repositories`.
import fs from 'node:fs';
import path from 'node:path';
import { z } from 'zod';
import { ignoreMissing, isInside } from '../files/read.ts';
import { expandTilde, type Home } from '../system/home.ts';
import { type ConfigObject, readSettings, updateSettings } from './config.ts';
import { configSchema } from './schema.ts';

const trustSchema = configSchema.pick({ trusted_folders: true });

/** The real path of a folder as the config spells it. A relative path names none. */
export function resolveConfiguredFolder(home: Home, written: string): string | undefined {
  const folder = expandTilde(written, home.user);
  if (!path.isAbsolute(folder)) return undefined;
  return ignoreMissing(() => fs.realpathSync.native(folder)) ?? path.resolve(folder);
}

export const trustedFolders = (home: Home): string[] => readSettings(home, trustSchema).trusted_folders;

/** `folder` is a real path. */
export const isTrusted = (home: Home, folder: string): boolean =>
  trustedFolders(home).some((written) => {
    const trusted = resolveConfiguredFolder(home, written);
    return trusted !== undefined && isInside(trusted, folder);
  });

/** Every entry by its key as written, with the keys that `schema` knows. */
export const repositories = <Entry extends z.ZodObject>(home: Home, schema: Entry): [string, z.output<Entry>][] =>
  Object.entries(
    readSettings(home, z.object({ repositories: z.record(z.string(), schema).nullish() })).repositories ?? {},
  );

/** The entry for `folder`, a real path, however its key is spelled. */
export const repositorySettings = <Entry extends z.ZodObject>(home: Home, folder: string, schema: Entry) =>
  repositories(home, schema).find(([written]) => resolveConfiguredFolder(home, written) === folder)?.[1];

/** Sets the keys that `change` returns in the entry for `folder`, and keeps every other. */
export function updateRepository(home: Home, folder: string, change: () => ConfigObject): Promise<void> {
  return updateSettings(home, () => {
    const all = repositories(home, z.looseObject({}));
    const [key, entry] = all.find(([written]) => resolveConfiguredFolder(home, written) === folder) ?? [folder, {}];
    return { repositories: { ...Object.fromEntries(all), [key]: { ...entry, ...change() } } };
  });
}

/** Removes the entry for `folder`, a real path, however its key is spelled. */
export function removeRepository(home: Home, folder: string): Promise<void> {
  return updateSettings(home, () => {
    const kept = repositories(home, z.looseObject({})).filter(([key]) => resolveConfiguredFolder(home, key) !== folder);
    return { repositories: kept.length > 0 ? Object.fromEntries(kept) : undefined };
  });
}
