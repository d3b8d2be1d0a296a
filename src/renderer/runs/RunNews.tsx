// A browser has no notifications, so there a toast tells that a run has ended.

import { useEffect, useRef } from 'react';
import { links, parseLink } from '../../shared/links.ts';
import { runTitle } from '../../shared/run/title.ts';
import { call } from '../api/client.ts';
import { useQuery } from '../api/queries.ts';
import { go } from '../ui/location.ts';
import { quoted } from '../ui/quoted.ts';
import { showToast } from '../ui/toast.ts';
import { useRunningRuns } from './use-latest-runs.ts';

async function tellIfEnded(runId: string): Promise<void> {
  const run = await call('get_run', { run_id: runId });
  const failed = run.status === 'failed';
  if (run.parentRunId || !(failed || run.status === 'completed')) return;
  const { preferences } = await call('get_settings', {});
  const [view, shown = runId] = parseLink(location.hash);
  if (!preferences[failed ? 'notify_failed' : 'notify_finished'] || (view === 'runs' && shown === runId)) return;
  showToast({
    text: `${preferences.hide_titles ? 'A run' : quoted(runTitle(run))} ${failed ? 'failed' : 'finished'}`,
    failed,
    offer: { label: 'View run', take: () => go(links.run(runId)) },
  });
}

export function RunNews() {
  const running = useRunningRuns();
  const approvals = useQuery('list_approvals', {}).data?.approvals;
  const watched = useRef(new Set<string>());
  useEffect(() => {
    const live = new Set([...(running ?? []), ...(approvals ?? [])].map(({ runId }) => runId));
    // News that cannot be fetched is still on Today and among the runs.
    for (const runId of watched.current) if (!live.has(runId)) tellIfEnded(runId).catch(() => {});
    watched.current = live;
  }, [running, approvals]);
  return null;
}
