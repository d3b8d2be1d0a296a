import path from 'node:path';
import { messageOf, TarmacError } from '../../../../shared/errors.ts';
import { repositorySettingsSchema } from '../../../../shared/run/repository.ts';
import { originalFs } from '../../../platform/files/original-fs.ts';
import { ignoreMissing, isInside } from '../../../platform/files/read.ts';
import { futureRealPath } from '../../../platform/files/real-path.ts';
import { type GitContext, git, splitOnNul } from '../../../platform/processes/git.ts';

async function expandEntry(checkout: GitContext, entry: string): Promise<string[]> {
  if (!repositorySettingsSchema.safeParse({ copyFiles: [entry] }).success)
    throw new TarmacError('bad_config', `copyFiles names '${entry}', which is outside the repository or in .git`);
  if (!entry.includes('*')) return [entry];
  return splitOnNul(await git(checkout, ['ls-files', '-z', '--others', '--', `:(glob)${entry}`]));
}

/** Copies what git does not bring, such as `.env`. What the checkout does not have is passed over. */
export async function copyFiles(checkout: GitContext, worktree: string, entries: readonly string[]): Promise<void> {
  for (const entry of new Set(entries)) {
    for (const file of await expandEntry(checkout, entry)) {
      // The entry itself may be a link to a file kept elsewhere, and a relative link would not reach it from here.
      const source = ignoreMissing(() => originalFs.realpathSync.native(path.join(checkout.cwd, file)));
      const target = futureRealPath(path.join(worktree, file));
      // A link that the repository holds must not lead a copy out of the worktree.
      if (!source || !isInside(worktree, target)) continue;
      const options = { recursive: true, verbatimSymlinks: true, mode: originalFs.constants.COPYFILE_FICLONE };
      await originalFs.promises.cp(source, target, options).catch((error) => {
        throw new TarmacError('io_error', `'${file}' of copyFiles could not be copied: ${messageOf(error)}`);
      });
    }
  }
}
