import { pluralize } from '../../shared/format-text.ts';
import type { RunSummary } from '../../shared/run/view.ts';
import type { Core } from '../core/index.ts';
import type { Host } from '../host.ts';
import { LATEST_RUNS, SHELL } from './activity.ts';
import type { ElectronParts } from './electron-parts.ts';

/** Runs that a terminal or a worker drives go on without the app. */
async function drivenBy(core: Core): Promise<RunSummary[]> {
  const { engine } = await core.runs();
  const { runs } = await core.call('list_runs', { status: 'running', limit: LATEST_RUNS }, SHELL);
  return runs.filter(({ runId, parentRunId }) => !parentRunId && engine.holds(runId));
}

export const runsAtStake = async (host: Host): Promise<number> =>
  (await Promise.all(host.cores().map(drivenBy))).flat().length;

/** For the menu's Quit, whose key is pressed without reading a label. A log-out is never held up. */
export async function askThenQuit({ app, dialog }: ElectronParts, host: Host): Promise<void> {
  // A store that cannot be read must not stand in the way.
  const count = await runsAtStake(host).catch(() => 0);
  if (count > 0) {
    const { response } = await dialog.showMessageBox({
      type: 'question',
      message: `Quit and interrupt ${pluralize(count, 'run')}?`,
      detail:
        'An interrupted run can be resumed, and repeats the step that it was on. Closing the window leaves runs going.',
      buttons: ['Quit', 'Cancel'],
      defaultId: 1,
      cancelId: 1,
    });
    if (response !== 0) return;
  }
  app.quit();
}
