import { paged } from '../../../shared/contracts/paging.ts';
import * as contracts from '../../../shared/operations/landing.ts';
import { mapRepoPath } from '../../platform/config/repo-paths.ts';
import { implement, type Operation } from '../../registry/index.ts';
import type { Runs } from '../runs.ts';
import { evidenceFor } from './evidence.ts';
import { discard, merge, previewLanding, propose } from './landing.ts';
import { describeRepository, repositoryAt, saveRepository } from './repository.ts';
import { runChanges } from './run-files.ts';
import { listWorktrees } from './worktrees.ts';

export function landingOperations(runs: Runs): Operation[] {
  const { home } = runs;
  return [
    implement(contracts.getEvidence, ({ run_id, node_id }) => evidenceFor(runs, run_id, node_id)),
    implement(contracts.getRunChanges, async (input) => ({ changes: (await runChanges(runs, input)) ?? null })),

    implement(contracts.listWorktrees, async (page) => {
      const worktrees = await listWorktrees(runs);
      return paged(page, (take) => ({ worktrees: take(worktrees) }));
    }),
    implement(contracts.previewLanding, ({ run_id }) => previewLanding(runs, run_id)),
    implement(contracts.mergeRun, (input) => merge(runs, input)),
    implement(contracts.discardRun, ({ run_id }) => discard(runs, run_id)),
    implement(contracts.openPullRequest, (input) => propose(runs, input)),

    implement(contracts.getRepository, async ({ folder }) =>
      describeRepository(home, await repositoryAt(home, folder)),
    ),
    implement(contracts.saveRepository, async ({ folder: written, ...settings }) => {
      const folder = await repositoryAt(home, written);
      await saveRepository(home, folder, settings);
      return describeRepository(home, folder);
    }),
    implement(contracts.setRepoPath, async ({ repo, folder: written }) => {
      const folder = written === undefined ? undefined : (await repositoryAt(home, written)).path;
      await mapRepoPath(home, repo, folder);
      return { folder: folder ?? null };
    }),
  ];
}
