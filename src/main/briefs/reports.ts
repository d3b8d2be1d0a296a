// The reports in the vault, by run and by project.
import { groupBy, sortEarliestFirst } from '../../shared/collections.ts';
import type { ListedDocument, Vault } from '../vault/index.ts';

export const REPORTS_FOLDER = 'briefs/runs';

function indexReports(documents: readonly ListedDocument[]) {
  // The shortest name wins, since a copy that keeps hand edits has a longer one.
  const byRun = new Map(
    documents.toSorted((a, b) => b.path.length - a.path.length).map((report) => [report.fields.run, report]),
  );
  const newestFirst = sortEarliestFirst([...byRun.values()], ({ fields }) => fields.ended ?? null).reverse();
  return { byRun, byProject: groupBy(newestFirst, ({ fields }) => fields.project) };
}

const reportIndexes = new WeakMap<readonly ListedDocument[], ReturnType<typeof indexReports>>();

/** A project's reports are newest first. */
export async function readFiledReports(vault: Vault): Promise<ReturnType<typeof indexReports>> {
  const documents = await vault.documents.list(REPORTS_FOLDER);
  const reports = reportIndexes.get(documents) ?? indexReports(documents);
  reportIndexes.set(documents, reports);
  return reports;
}
