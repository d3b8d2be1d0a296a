import { links } from '../../../shared/links.ts';
import type { WorkflowFile } from '../../../shared/operations/inspection.ts';
import { useOperation } from '../../data/query/use-operation.ts';
import { useLatestRuns } from '../../data/runs.ts';

const SOURCES = { bundled: 'Built in', global: 'On this machine', vault: 'In the vault', project: 'In' };

export const describeSource = ({ source, folder }: WorkflowFile): string =>
  [SOURCES[source], folder].filter(Boolean).join(' ');

/** The name alone is enough, except for a repository's workflow or a broken file, which may share it. */
export const getWorkflowLink = ({ name, file, folder, errors }: WorkflowFile): string =>
  file && (folder || errors.length > 0) ? links.workflows(name, file) : links.workflows(name);

export function useWorkflowActivity({ name, file, folder }: WorkflowFile) {
  const runs = useLatestRuns();
  const schedules = useOperation('list_schedules', {}).data?.schedules;
  return {
    lastRun: runs?.find((run) => run.workflow === name && (!folder || (run.checkout ?? run.cwd) === folder)),
    schedule: schedules?.find((schedule) => schedule.file === file),
  };
}
