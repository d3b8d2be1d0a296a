// `countUnmergedWork` for hundreds of worktrees. Asking git takes about ten processes for each, so the counts are
// cached under all that they depend on: the commits, and the status of the files. No deletion relies on the cache.
import path from 'node:path';
import { z } from 'zod';
import { groupBy } from '../../../../shared/collections.ts';
import { MB } from '../../../../shared/limits.ts';
import type { Worktree } from '../../../../shared/run/worktree.ts';
import { forEachConcurrently } from '../../../platform/async/for-each-concurrently.ts';
import { writeAtomically } from '../../../platform/files/atomic-file.ts';
import { digest } from '../../../platform/files/digest.ts';
import { readText } from '../../../platform/files/read.ts';
import { fingerprintTree } from '../../../platform/files/tree-fingerprint.ts';
import { type GitContext, git, splitOnNul, tryGit } from '../../../platform/processes/git.ts';
import type { Home } from '../../../platform/system/home.ts';
import { parseJson } from '../../format/syntax/json.ts';
import { localRef, resolveCommit } from '../git/branches.ts';
import { listUncommitted } from '../git/uncommitted.ts';
import { getGitCommonFolder, isWorktreeCreated } from '../lifecycle/create-and-remove.ts';
import { countUnmergedCommits, distinct, getBaseRefs, type UnmergedWork } from './unmerged.ts';

const MAX_CACHE_BYTES = 20 * MB;
const WORKTREE_CONCURRENCY = 4;

/** Built on use, so that starting a run does not pay for it. */
function buildEntrySchema() {
  const countSchema = z.object({ key: z.string(), count: z.number() });
  return z.object({
    commits: countSchema,
    /** `roots` and `ignored` say what the stamp in its key was taken of. */
    files: countSchema.extend({ roots: z.array(z.string()), ignored: z.array(z.string()) }).optional(),
  });
}

type CacheEntry = z.infer<ReturnType<typeof buildEntrySchema>>;
type WorktreeLocation = { cwd: string; worktree: Worktree };

/** What all the worktrees of one checkout have in common, asked once. */
async function readRepository(checkout: GitContext, home: Home) {
  const [refs, worktrees, common, ownIgnores] = await Promise.all([
    git(checkout, ['show-ref', '--head']),
    git(checkout, ['worktree', 'list', '--porcelain']),
    getGitCommonFolder(checkout),
    tryGit(checkout, ['config', '--path', 'core.excludesFile']),
  ]);
  const defaultIgnores = path.join(home.env.XDG_CONFIG_HOME || path.join(home.user, '.config'), 'git', 'ignore');
  const ignoreFiles = [path.join(common, 'info', 'exclude'), path.resolve(checkout.cwd, ownIgnores ?? defaultIgnores)];
  const pairs = (text: string, pattern: RegExp) =>
    [...text.matchAll(pattern)].map(([, a = '', b = '']) => [a, b] as const);
  return {
    checkout,
    refs: new Map(pairs(refs, /^(\w+) (.+)$/gm).map(([commit, name]) => [name, commit])),
    heads: new Map(pairs(worktrees, /^worktree (.+)\nHEAD (\w+)$/gm).map(([cwd, head]) => [path.resolve(cwd), head])),
    ignoreRules: digest(JSON.stringify(ignoreFiles.map((file) => readText(file)))),
  };
}

type Repository = Awaited<ReturnType<typeof readRepository>>;

/** The folders that git does not look into, such as `node_modules`. */
async function listIgnoredFolders(inWorktree: GitContext): Promise<string[]> {
  const entries = splitOnNul(
    await git(inWorktree, ['status', '--porcelain', '-z', '--no-renames', '--ignored=matching', '-uall']),
  );
  return entries
    .filter((entry) => /^!! .*\/$/s.test(entry))
    .map((entry) => path.resolve(inWorktree.cwd, entry.slice(3)));
}

async function countFiles(
  inWorktree: GitContext,
  context: string,
  known: CacheEntry['files'],
): Promise<CacheEntry['files']> {
  const since = Date.now();
  const computeKey = async (roots: string[], ignored: string[]) => {
    const stamp = await fingerprintTree(roots, new Set(ignored), since).catch(() => undefined);
    return stamp && `${context} ${stamp}`;
  };
  if (known && known.key === (await computeKey(known.roots, known.ignored))) return known;

  const [gitFolder, ignored] = await Promise.all([
    git(inWorktree, ['rev-parse', '--absolute-git-dir']),
    listIgnoredFolders(inWorktree),
  ]);
  const roots = [inWorktree.cwd, path.resolve(gitFolder)];
  // Taken before git is asked, so that a change in between makes it out of date.
  const key = (await computeKey(roots, ignored)) ?? '';
  return { key, count: (await listUncommitted(inWorktree)).length, roots, ignored };
}

async function countWork(
  repository: Repository,
  { cwd, worktree }: WorktreeLocation,
  known?: CacheEntry,
): Promise<CacheEntry> {
  const { checkout, refs, heads, ignoreRules } = repository;
  const inWorktree = isWorktreeCreated(cwd) ? { ...checkout, cwd } : undefined;
  const head = inWorktree && (heads.get(cwd) ?? (await resolveCommit(inWorktree, 'HEAD')));
  const tips = distinct([refs.get(localRef(worktree.branch)), head]);
  const bases = distinct(getBaseRefs(worktree).map((ref) => refs.get(ref)));
  const key = [...tips, '^', worktree.from, ...bases].join(' ');
  return {
    commits:
      known?.commits.key === key
        ? known.commits
        : { key, count: await countUnmergedCommits(checkout, worktree.from, tips, bases) },
    files: inWorktree && (await countFiles(inWorktree, `${head} ${ignoreRules}`, known?.files)),
  };
}

/** By `cwd`. A worktree of which git cannot tell is left out. */
export async function countUnmergedWorkCached(home: Home, all: WorktreeLocation[]): Promise<Map<string, UnmergedWork>> {
  const file = home.path('cache', 'worktrees.json');
  const text = await ignoreErrors(() => readText(file, MAX_CACHE_BYTES));
  const known = z.record(z.string(), buildEntrySchema()).safeParse(parseJson(text)).data ?? {};
  const found = new Map<string, CacheEntry>();

  for (const [checkout, worktrees] of groupBy(all, ({ worktree }) => worktree.checkout)) {
    const repository = await ignoreErrors(() => readRepository({ cwd: checkout, env: home.env }, home));
    if (!repository) continue;
    await forEachConcurrently(WORKTREE_CONCURRENCY, worktrees, async (location) => {
      const entry = await ignoreErrors(() => countWork(repository, location, known[location.cwd]));
      if (entry) found.set(location.cwd, entry);
    });
  }

  const next = JSON.stringify(Object.fromEntries([...found].sort(([a], [b]) => (a < b ? -1 : 1))));
  if (next !== text) await ignoreErrors(() => writeAtomically(file, next));
  return new Map(
    [...found].map(([cwd, { commits, files }]) => [cwd, { commits: commits.count, files: files?.count ?? 0 }]),
  );
}

async function ignoreErrors<T>(work: () => T | Promise<T>): Promise<T | undefined> {
  try {
    return await work();
  } catch {
    return undefined;
  }
}
