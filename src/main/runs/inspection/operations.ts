import type { Ask } from '../../../shared/operations/index.ts';
import { inspectionContracts } from '../../../shared/operations/inspection.ts';
import { readLatestAudit } from '../../docs/index.ts';
import { getRunFolders } from '../../platform/system/run-folders.ts';
import { implement } from '../../registry/index.ts';
import { getCheckout } from '../../workflows/index.ts';
import type { RunsContext } from '../context/context.ts';
import { buildOutline } from './outline.ts';
import { readProjectDocs } from './project-docs.ts';
import { listFiles, readFile, readLogs } from './run-files.ts';
import { browseWorkflows, duplicateWorkflow } from './workflow-files.ts';

export function createInspectionOperations(runs: RunsContext, ask: Ask) {
  const { home, engine } = runs;
  return implement(inspectionContracts, {
    get_run_outline: async ({ run_id }) => {
      const { record } = await engine.readRun(run_id, false);
      const checkout = getCheckout(record);
      return {
        steps: buildOutline(record),
        arguments: record.variables.ARGUMENTS ?? '',
        folder: checkout === getRunFolders(home, await engine.findRootRunId(run_id)).own ? undefined : checkout,
      };
    },
    read_run_logs: async ({ run_id, logs }) => ({ logs: await readLogs(runs, run_id, logs) }),
    list_run_files: ({ run_id }) => listFiles(runs, run_id),
    read_run_file: (input) => readFile(runs, input),
    browse_workflows: async () => ({ workflows: await browseWorkflows(runs) }),
    duplicate_workflow: (input) => duplicateWorkflow(runs, input),
    get_project_docs: ({ repo }) => readProjectDocs(runs, repo),
    audit_repository: async (input) => {
      if (!(await readLatestAudit(input.project_path)).hasStandards) await ask('establish_standards', input);
      return ask('audit_codebase', input);
    },
  });
}
