// The instructions and the folder of a hand-off whose caller gives none.

import { folderOfRepo } from '../platform/config/repo-paths.ts';
import type { Home } from '../platform/system/home.ts';
import type { HandOffSubject, Vault } from '../vault/index.ts';

export const getDefaultInstructions = ({ action, notes }: HandOffSubject): string =>
  notes.trim() ? `${action.text}\n${notes.trimEnd()}` : action.text;

/** A run that continues another works where that one did, whatever the project says. */
export async function resolveFolder(
  home: Home,
  vault: Vault,
  { project }: HandOffSubject,
  { cwd, continue_run }: { cwd?: string; continue_run?: string },
): Promise<string | undefined> {
  if (cwd !== undefined || continue_run !== undefined || !project?.repo) return cwd;
  return folderOfRepo(home, (await vault.location()).root, project.repo);
}
