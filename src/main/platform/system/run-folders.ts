import type { Home } from './home.ts';

/** The folders on this machine that belong to a run. `own` is its working folder when it was given none. */
export const getRunFolders = (home: Home, runId: string) => ({
  artifacts: home.path('artifacts', runId),
  logs: home.path('logs', 'runs', runId),
  own: home.path('folders', runId),
});
