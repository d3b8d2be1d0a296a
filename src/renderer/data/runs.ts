import { useOperation } from './query/use-operation.ts';

const MAX_RUNS = 200;

/** The newest runs, in one query that every screen shares. */
export const useLatestRuns = (skip?: boolean) => useOperation('list_runs', { limit: MAX_RUNS }, { skip }).data?.runs;

export const useRunningRuns = () => useOperation('list_runs', { status: 'running', limit: MAX_RUNS }).data?.runs;
