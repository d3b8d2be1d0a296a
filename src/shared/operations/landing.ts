import { z } from 'zod';
import { defineContract } from '../contracts/contract.ts';
import { pageInput, total } from '../contracts/paging.ts';
import { pluralize } from '../format-text.ts';
import { changesSchema } from '../run/changes.ts';
import { repositorySettingsSchema } from '../run/repository.ts';
import { nodeStateSchema, runStatusSchema } from '../run/view.ts';
import { runId } from './runs.ts';

const reads = { toolset: 'runs', effect: 'read', access: 'person' } as const;
const writes = { toolset: 'runs', effect: 'write', access: 'person' } as const;

export const repositoryFolder = z.string().min(1).describe('Absolute path of the repository, or of a folder in it');

const worktreeSchema = z.object({
  /** The latest of the runs that share it. */
  runId: z.string(),
  title: z.string(),
  status: runStatusSchema,
  endedAt: z.string().optional(),
  branch: z.string(),
  base: z.string().optional(),
  checkout: z.string(),
  /** Null if it has been removed, and only the branch is left. */
  folder: z.string().nullable(),
  /** Commits that the base branch lacks, and files that are not committed. Null if git cannot tell. */
  unmerged: z.object({ commits: z.number(), files: z.number() }).nullable(),
});

export type WorktreeSummary = z.infer<typeof worktreeSchema>;

/** Files that a run made and git ignores, so that no merge takes them. */
const ignoredFilesSchema = z.object({ count: z.number(), first: z.array(z.string()) });

export type IgnoredFiles = z.infer<typeof ignoredFilesSchema>;

export const describeIgnored = ({ count, first }: IgnoredFiles): string =>
  `${pluralize(count, 'ignored file')} (${first.join(', ')}${count > first.length ? ', …' : ''})`;

export const repositorySchema = z.object({
  /** The top of the repository, by real path. */
  folder: z.string(),
  /** Null until they have been saved once, even as blanks. */
  settings: repositorySettingsSchema.nullable(),
  /** From the repository's manifest and its ignored files. Nothing of it runs until a person saves it. */
  suggested: repositorySettingsSchema,
  /** The one checked out. */
  branch: z.string().optional(),
  branches: z.array(z.string()),
});

export const saveRepositoryInput = z.object({ folder: repositoryFolder, ...repositorySettingsSchema.shape });

const evidenceSchema = z.object({
  /** Markdown: what agents upstream answered, their reworks, and the run's Markdown artifacts. */
  plan: z.array(z.object({ title: z.string(), text: z.string() })),
  /** From the run's starting commit to its working tree. Missing outside a repository. */
  changes: changesSchema.optional(),
  /** From when this gate last asked. Missing in its first round. */
  sinceLastRound: changesSchema.optional(),
  /** Why the changes could not be read. */
  changesProblem: z.string().optional(),
  /** How many times this node has asked, from 1. */
  round: z.number(),
  /** The bash and script nodes upstream. */
  checks: z.array(
    z.object({
      nodeId: z.string(),
      state: nodeStateSchema,
      /** Missing if nothing ran to an exit. */
      exitCode: z.number().optional(),
      output: z.string(),
      error: z.string().optional(),
    }),
  ),
  /** The nodes that approving may start, in file order. */
  next: z.array(z.string()),
});

export type Evidence = z.infer<typeof evidenceSchema>;

export const landingContracts = [
  defineContract({
    name: 'get_evidence',
    invalidatedBy: ['runs'],
    summary: 'What a person should read before answering an approval, whole.',
    ...reads,
    input: z.object({ run_id: runId, node_id: z.string() }),
    output: evidenceSchema,
  }),

  defineContract({
    name: 'get_run_changes',
    summary:
      'The files that a run has changed, new ones included, with their diffs. Null for a run outside a repository.',
    ...reads,
    input: z.object({
      run_id: runId,
      since: z
        .enum(['start', 'base', 'last_round'])
        .default('start')
        .describe(
          "The run's starting commit; the base branch, for all that a merge would bring; or when a gate last asked",
        ),
      node_id: z.string().optional().describe("The gate: needed for last_round, and for a child run's gate"),
      path: z.string().optional().describe('Only this file, with a diff that was left out of the whole for its size'),
    }),
    output: z.object({ changes: changesSchema.nullable() }),
  }),

  defineContract({
    name: 'list_worktrees',
    invalidatedBy: ['runs'],
    summary: 'The worktrees and branches of runs that have been neither merged nor discarded, newest first.',
    ...reads,
    input: z.object({ ...pageInput }),
    output: z.object({ worktrees: z.array(worktreeSchema), total }),
  }),

  defineContract({
    name: 'preview_landing',
    summary: "What a run's worktree holds, and what stands in the way of merging it or of opening a pull request.",
    ...reads,
    input: z.object({ run_id: runId }),
    output: worktreeSchema.extend({
      /** Why it can be neither landed nor continued. */
      problem: z.string().optional(),
      mergeProblem: z.string().optional(),
      pullRequestProblem: z.string().optional(),
      /** They go with the worktree. */
      ignored: ignoredFilesSchema.optional(),
      /** The branch was there before the run, so a discard leaves it. */
      branchKept: z.boolean().optional(),
    }),
  }),

  defineContract({
    name: 'merge_run',
    summary:
      "Commit what is uncommitted in a run's worktree, merge its branch into the base branch in the user's folder, remove the worktree and tick the follow-up. If that cannot be done cleanly, nothing changes.",
    ...writes,
    destructive: true,
    input: z.object({
      run_id: runId,
      message: z.string().trim().min(1).optional().describe("For what is uncommitted; by default the run's title"),
    }),
    output: z.object({
      branch: z.string(),
      base: z.string().optional(),
      checkout: z.string(),
      commits: z.number(),
      /** The warning says what became of them. */
      ignored: ignoredFilesSchema.optional(),
      warning: z.string().optional(),
    }),
    text: ({ branch, base, checkout, commits, warning }) =>
      [
        commits > 0
          ? `Merged ${pluralize(commits, 'commit')} of ${branch} into ${base} in ${checkout}.`
          : `${branch} had nothing left to merge.`,
        warning ?? 'Its worktree is removed.',
      ].join(' '),
  }),

  defineContract({
    name: 'discard_run',
    summary: "Remove a run's worktree and branch, with all the work in them, and tick the follow-up.",
    ...writes,
    destructive: true,
    input: z.object({ run_id: runId }),
    output: z.object({
      branch: z.string(),
      /** The branch was there before the run, so only the worktree has gone. */
      branchKept: z.boolean(),
      /** The branch's last commit. */
      commit: z.string().optional(),
      warning: z.string().optional(),
    }),
    text: ({ branch, branchKept, commit, warning }) =>
      [
        branchKept
          ? `Removed the worktree. The branch ${branch} stays, since it was there before the run.`
          : `Removed the worktree and the branch ${branch}${commit ? `, which was at ${commit.slice(0, 12)}` : ''}.`,
        ...(warning ? [warning] : []),
      ].join(' '),
  }),

  defineContract({
    name: 'open_pull_request',
    summary:
      "Commit what is uncommitted in a run's worktree, push its branch to origin and open a pull request with gh.",
    ...writes,
    input: z.object({
      run_id: runId,
      title: z.string().trim().min(1).optional().describe("By default the run's title"),
      body: z.string().optional().describe('By default the subjects of the commits'),
      draft: z.boolean().optional(),
    }),
    output: z.object({ branch: z.string(), url: z.string() }),
    text: ({ url }) => url,
  }),

  defineContract({
    name: 'get_repository',
    summary: "A repository's setup, check and copyFiles, what its manifest suggests for them, and its branches.",
    ...reads,
    input: z.object({ folder: repositoryFolder }),
    output: repositorySchema,
  }),

  defineContract({
    name: 'save_repository',
    summary: "Set a repository's setup, check or copyFiles. What is left out stays; a blank one means none.",
    ...writes,
    input: saveRepositoryInput,
    output: repositorySchema,
  }),

  defineContract({
    name: 'set_repo_path',
    summary: "Say where a project's `repo` is on this machine, in the config's repo_paths. The vault is not changed.",
    ...writes,
    input: z.object({
      repo: z.string().trim().min(1).describe('As the project has it'),
      folder: repositoryFolder.optional().describe('Absolute path on this machine. Leave out to remove the entry'),
    }),
    output: z.object({ folder: z.string().nullable() }),
  }),
] as const;
