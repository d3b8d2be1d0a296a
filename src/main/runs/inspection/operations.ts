import * as contracts from '../../../shared/operations/inspection.ts';
import { implement, type Operation } from '../../registry/index.ts';
import { getCheckout, getRunFolders } from '../../workflows/index.ts';
import type { Runs } from '../runs.ts';
import { outlineOf } from './outline.ts';
import { projectDocs } from './project-docs.ts';
import { listFiles, readFile, readLogs } from './run-files.ts';
import { browse, duplicate } from './workflow-files.ts';

export function inspectionOperations(runs: Runs): Operation[] {
  const { home, engine } = runs;
  return [
    implement(contracts.getRunOutline, async ({ run_id }) => {
      const { record } = await engine.readRun(run_id, false);
      const checkout = getCheckout(record);
      return {
        steps: outlineOf(record),
        arguments: record.variables.ARGUMENTS ?? '',
        folder: checkout === getRunFolders(home, await engine.findRootRunId(run_id)).own ? undefined : checkout,
      };
    }),
    implement(contracts.readRunLogs, async ({ run_id, logs }) => ({ logs: await readLogs(runs, run_id, logs) })),
    implement(contracts.listRunFiles, ({ run_id }) => listFiles(runs, run_id)),
    implement(contracts.readRunFile, (input) => readFile(runs, input)),
    implement(contracts.browseWorkflows, async () => ({ workflows: await browse(runs) })),
    implement(contracts.duplicateWorkflow, (input) => duplicate(runs, input)),
    implement(contracts.getProjectDocs, ({ repo }) => projectDocs(runs, repo)),
  ];
}
