import { useQuery } from '../api/queries.ts';

const LATEST = 200;

/** The newest runs, in one question that every screen shares. */
export const useLatestRuns = (skip?: boolean) => useQuery('list_runs', { limit: LATEST }, { skip }).data?.runs;

export const useRunningRuns = () => useQuery('list_runs', { status: 'running', limit: LATEST }).data?.runs;
