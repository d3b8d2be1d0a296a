import { links } from '../../shared/links.ts';
import type { WorkflowFile } from '../../shared/operations/inspection.ts';
import { useQuery } from '../api/queries.ts';
import { useLatestRuns } from '../runs/use-latest-runs.ts';

const SOURCES = { bundled: 'Built in', global: 'On this machine', vault: 'In the vault', project: 'In' };

export const sourceOf = ({ source, folder }: WorkflowFile): string =>
  [SOURCES[source], folder].filter(Boolean).join(' ');

/** The name alone is enough, except for a repository's workflow or a broken file, which may share it. */
export const linkOf = ({ name, file, folder, errors }: WorkflowFile): string =>
  file && (folder || errors.length > 0) ? links.workflows(name, file) : links.workflows(name);

export function useHistory({ name, file, folder }: WorkflowFile) {
  const runs = useLatestRuns();
  const schedules = useQuery('list_schedules', {}, { on: [] }).data?.schedules;
  return {
    lastRun: runs?.find((run) => run.workflow === name && (!folder || (run.checkout ?? run.cwd) === folder)),
    schedule: schedules?.find((one) => one.file === file),
  };
}
