// The difference between two trees, kept to a size that a page can show.
import { KB, MB } from '../../../../shared/limits.ts';
import type { ChangedFile, Changes } from '../../../../shared/run/changes.ts';
import { type GitContext, git, runGit, splitOnNul } from '../../../platform/processes/git.ts';

const MAX_FILES = 3000;
const MAX_PATCHES = 300;
const MAX_PATCH_BYTES = 200 * KB;
const MAX_TOTAL_PATCH_BYTES = 4 * MB;
/** For a patch that is asked for alone. */
const MAX_SINGLE_PATCH_BYTES = 4 * MB;
const PATCH_CONCURRENCY = 6;

// The plumbing command heeds none of the settings for colour, prefixes or external programs.
const DIFF = ['diff-tree', '-r', '--find-renames'];
const STATUSES: Record<string, ChangedFile['status']> = { A: 'added', D: 'deleted', R: 'renamed' };

export interface Trees {
  repo: GitContext;
  from: string;
  to: string;
}

/** No patches, the first few hundred, or that of one path. */
export type Patches = boolean | { path: string };

async function listChangedFiles({ repo, from, to }: Trees): Promise<ChangedFile[]> {
  const [names, counts] = await Promise.all(
    ['--name-status', '--numstat'].map(async (form) =>
      splitOnNul(await git(repo, [...DIFF, '-z', form, from, to])).values(),
    ),
  );
  const next = (fields = names) => fields?.next().value ?? '';
  const files: ChangedFile[] = [];
  for (let letter = next(); letter; letter = next()) {
    const status = STATUSES[letter.charAt(0)] ?? 'modified';
    const [added, removed] = next(counts).split('\t');
    // In both listings a renamed file has its two paths as fields of their own.
    const oldPath = status === 'renamed' ? next() : undefined;
    if (oldPath) for (const _ of ['old', 'new']) next(counts);
    const lines = { additions: Number(added) || 0, deletions: Number(removed) || 0 };
    files.push({ path: next(), oldPath, status, ...lines, omitted: added === '-' ? 'binary' : 'on_request' });
  }
  return files;
}

/** Undefined if it is over the limit. */
async function readPatch({ repo, from, to }: Trees, { path, oldPath }: ChangedFile, maxBytes: number) {
  const paths = (oldPath ? [oldPath, path] : [path]).map((file) => `:(literal)${file}`);
  const args = [...DIFF, '--patch', ...(oldPath ? [] : ['--no-renames']), from, to, '--', ...paths];
  const { stdout, code, overflowed } = await runGit(repo, args, { maxBytes });
  if (code !== 0 || overflowed) return undefined;
  // The path also names a folder that has taken the file's place. A file that became a link has two sections.
  const header = stdout.slice(0, stdout.indexOf('\n') + 1);
  return stdout
    .split(/(?<=\n)(?=diff --git )/)
    .filter((section) => section.startsWith(header))
    .join('');
}

async function addPatches(trees: Trees, files: ChangedFile[]): Promise<void> {
  const waiting = files.filter(({ omitted }) => omitted === 'on_request').slice(0, MAX_PATCHES);
  for (let bytes = 0; waiting.length > 0 && bytes < MAX_TOTAL_PATCH_BYTES; ) {
    await Promise.all(
      waiting.splice(0, PATCH_CONCURRENCY).map(async (file) => {
        const patch = await readPatch(trees, file, MAX_PATCH_BYTES);
        if (patch === undefined) return;
        Object.assign(file, { patch, omitted: undefined });
        bytes += patch.length;
      }),
    );
  }
}

/** `oversized` are changed files that are too large to be in the second tree. */
export async function diffTrees(trees: Trees, oversized: readonly ChangedFile[], patches: Patches): Promise<Changes> {
  const oversizedPaths = new Set(oversized.map(({ path }) => path));
  const all = [...(await listChangedFiles(trees)).filter(({ path }) => !oversizedPaths.has(path)), ...oversized];
  const sum = (count: 'additions' | 'deletions') => all.reduce((total, file) => total + file[count], 0);
  const totals = { fileCount: all.length, additions: sum('additions'), deletions: sum('deletions') };
  if (typeof patches === 'boolean') {
    const files = all.slice(0, MAX_FILES);
    if (patches) await addPatches(trees, files);
    return { files, ...totals };
  }
  const file = all.find(({ path }) => path === patches.path);
  if (file?.omitted !== 'on_request') return { files: file ? [file] : [], ...totals };
  const patch = await readPatch(trees, file, MAX_SINGLE_PATCH_BYTES);
  return { files: [{ ...file, patch, omitted: patch === undefined ? 'too_large' : undefined }], ...totals };
}
