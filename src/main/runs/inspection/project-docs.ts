import { messageOf } from '../../../shared/errors.ts';
import type { OutputOf } from '../../../shared/operations/index.ts';
import { latestAudit, latestChanges, repositoryDocuments, repositoryPlans } from '../../docs/index.ts';
import { folderOfRepo } from '../../platform/config/repo-paths.ts';
import { isFolder } from '../../platform/files/read.ts';
import type { Runs } from '../runs.ts';

const MOST_CHANGES = 500;

const orProblem = <Value>(reading: Promise<Value>) =>
  reading.then(
    (value) => ({ value }),
    (error) => ({ problem: messageOf(error) }),
  );

export async function projectDocs(runs: Runs, repo: string): Promise<OutputOf<'get_project_docs'>> {
  const { vault = runs.home.user } = (await runs.catalogue(undefined)).scope;
  const folder = folderOfRepo(runs.home, vault, repo);
  if (!isFolder(folder)) return { folder };
  const found = {
    documents: await orProblem(repositoryDocuments(folder)),
    changes: await orProblem(latestChanges(folder, MOST_CHANGES)),
    plans: await orProblem(repositoryPlans(folder)),
    audit: await orProblem(latestAudit(folder)),
  };
  return { folder, found };
}
