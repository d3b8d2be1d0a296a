// A synced vault names a project's repository once, and each machine keeps it somewhere else.
import path from 'node:path';
import { expandTilde, type Home } from '../system/home.ts';
import { readSettings, updateSettings } from './config.ts';
import { configSchema } from './schema.ts';

const schema = configSchema.pick({ repo_paths: true });

export const repoPaths = (home: Home): Record<string, string> => readSettings(home, schema).repo_paths ?? {};

/** It may have been written on another system, so either kind of slash divides it. */
const partsOf = (home: Home, written: string) =>
  expandTilde(written.trim(), home.user)
    .replace(/[\\/]$/, '')
    .split(/[\\/]+/);

/** Where a project's `repo` is on this machine. An entry of `repo_paths` covers what lies below it; the longest wins. */
export function folderOfRepo(home: Home, vaultRoot: string, written: string): string {
  const parts = partsOf(home, written);
  const [mapping] = Object.entries(repoPaths(home))
    .map(([from, to]) => ({ from: partsOf(home, from), to }))
    .filter(({ from }) => from.every((part, index) => part === parts[index]))
    .sort((a, b) => b.from.length - a.from.length);
  const below = mapping ? parts.slice(mapping.from.length) : [];
  return path.resolve(vaultRoot, expandTilde(mapping?.to ?? written, home.user), ...below);
}

/** Without `actual`, the entry is removed. */
export const mapRepoPath = (home: Home, written: string, actual: string | undefined): Promise<void> =>
  updateSettings(home, () => ({ repo_paths: { ...repoPaths(home), [written]: actual } }));
