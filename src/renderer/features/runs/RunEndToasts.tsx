// A browser has no notifications, so there a toast tells that a run has ended.

import { useEffect, useRef } from 'react';
import { links, parseLink } from '../../../shared/links.ts';
import { runTitle } from '../../../shared/run/title.ts';
import { useOperation } from '../../data/query/use-operation.ts';
import { useRunningRuns } from '../../data/runs.ts';
import { callOperation } from '../../data/transport/call.ts';
import { navigate } from '../../ui/state/location.ts';
import { showToast } from '../../ui/state/toast.ts';
import { quote } from '../../ui/text/quote.ts';

async function toastIfEnded(runId: string): Promise<void> {
  const run = await callOperation('get_run', { run_id: runId });
  const failed = run.status === 'failed';
  if (run.parentRunId || !(failed || run.status === 'completed')) return;
  const { preferences } = await callOperation('get_settings', {});
  const [view, shown = runId] = parseLink(location.hash);
  if (!preferences[failed ? 'notify_failed' : 'notify_finished'] || (view === 'runs' && shown === runId)) return;
  showToast({
    text: `${preferences.hide_titles ? 'A run' : quote(runTitle(run))} ${failed ? 'failed' : 'finished'}`,
    failed,
    action: { label: 'View run', run: () => navigate(links.run(runId)) },
  });
}

export function RunEndToasts() {
  const running = useRunningRuns();
  const approvals = useOperation('list_approvals', {}).data?.approvals;
  const watched = useRef(new Set<string>());
  useEffect(() => {
    const live = new Set([...(running ?? []), ...(approvals ?? [])].map(({ runId }) => runId));
    // A failure here is harmless, since Today and Runs show the result too.
    for (const runId of watched.current) if (!live.has(runId)) toastIfEnded(runId).catch(() => {});
    watched.current = live;
  }, [running, approvals]);
  return null;
}
