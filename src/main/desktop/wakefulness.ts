import type { RunSummary } from '../../shared/run/view.ts';
import type { Activity } from './activity.ts';
import type { ElectronParts } from './electron-parts.ts';

/** An agent that waits for a person could keep a laptop up all night, so it does not count. */
const isAtWork = ({ status, nodes, approvals }: RunSummary) =>
  status === 'running' &&
  (approvals.length === 0 ||
    Object.entries(nodes).some(
      ([id, { state }]) => state === 'running' && !approvals.some(({ nodeId }) => nodeId === id),
    ));

/** Returns the function to tell of each new state. It blocks idle sleep while a node works; the screen may still go off. */
export function createWakefulness({ powerSaveBlocker }: ElectronParts) {
  let blocker: number | undefined;
  return ({ runs }: Activity): void => {
    if (runs.some(isAtWork)) blocker ??= powerSaveBlocker.start('prevent-app-suspension');
    else if (blocker !== undefined) {
      powerSaveBlocker.stop(blocker);
      blocker = undefined;
    }
  };
}
