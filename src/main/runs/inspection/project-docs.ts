import { messageOf } from '../../../shared/errors.ts';
import type { OutputOf } from '../../../shared/operations/index.ts';
import { listRepositoryDocuments, readLatestAudit, readLatestChanges, readRepositoryPlans } from '../../docs/index.ts';
import { folderOfRepo } from '../../platform/config/repo-paths.ts';
import { isFolder } from '../../platform/files/read.ts';
import type { RunsContext } from '../context/context.ts';

const MAX_CHANGES = 500;

const catchAsProblem = <Value>(reading: Promise<Value>) =>
  reading.then(
    (value) => ({ value }),
    (error) => ({ problem: messageOf(error) }),
  );

export async function readProjectDocs(runs: RunsContext, repo: string): Promise<OutputOf<'get_project_docs'>> {
  const { vault = runs.home.user } = (await runs.openCatalog(undefined)).scope;
  const folder = folderOfRepo(runs.home, vault, repo);
  if (!isFolder(folder)) return { folder };
  const found = {
    documents: await catchAsProblem(listRepositoryDocuments(folder)),
    changes: await catchAsProblem(readLatestChanges(folder, MAX_CHANGES)),
    plans: await catchAsProblem(readRepositoryPlans(folder)),
    audit: await catchAsProblem(readLatestAudit(folder)),
  };
  return { folder, found };
}
