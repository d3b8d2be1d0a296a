import { paged } from '../../../shared/contracts/paging.ts';
import { landingContracts } from '../../../shared/operations/landing.ts';
import { mapRepoPath } from '../../platform/config/repo-paths.ts';
import { implement } from '../../registry/index.ts';
import type { RunsContext } from '../context/context.ts';
import { gatherEvidence } from './evidence.ts';
import { readRunChanges } from './gate-files.ts';
import { discardRun, mergeRun, openRunPullRequest, previewLanding } from './landing.ts';
import { describeRepository, resolveRepository, saveRepository } from './repository.ts';
import { listWorktrees } from './worktrees.ts';

export function createLandingOperations(runs: RunsContext) {
  const { home } = runs;
  return implement(landingContracts, {
    get_evidence: ({ run_id, node_id }) => gatherEvidence(runs, run_id, node_id),
    get_run_changes: async (input) => ({ changes: (await readRunChanges(runs, input)) ?? null }),

    list_worktrees: async (page) => {
      const worktrees = await listWorktrees(runs);
      return paged(page, (take) => ({ worktrees: take(worktrees) }));
    },
    preview_landing: ({ run_id }) => previewLanding(runs, run_id),
    merge_run: (input) => mergeRun(runs, input),
    discard_run: ({ run_id }) => discardRun(runs, run_id),
    open_pull_request: (input) => openRunPullRequest(runs, input),

    get_repository: async ({ folder }) => describeRepository(home, await resolveRepository(home, folder)),
    save_repository: async ({ folder: written, ...settings }) => {
      const folder = await resolveRepository(home, written);
      await saveRepository(home, folder, settings);
      return describeRepository(home, folder);
    },
    set_repo_path: async ({ repo, folder: written }) => {
      const folder = written === undefined ? undefined : (await resolveRepository(home, written)).path;
      await mapRepoPath(home, repo, folder);
      return { folder: folder ?? null };
    },
  });
}
