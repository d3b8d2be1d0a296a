import type { RunSummary } from '../../../shared/run/view.ts';
import type { ElectronApi } from '../runtime/electron-api.ts';

/** A node that waits for the user does not count, or it could keep a laptop awake all night. */
function isWorking({ status, nodes, approvals }: RunSummary): boolean {
  const waitingNodeIds = new Set(approvals.map(({ nodeId }) => nodeId));
  // Groups and child runs are skipped, since the nodes inside them are listed too.
  const isNodeWorking = ([id, { state, kind }]: [string, RunSummary['nodes'][string]]) =>
    state === 'running' && kind !== 'loop_group' && kind !== 'workflow' && !waitingNodeIds.has(id);
  return status === 'running' && (waitingNodeIds.size === 0 || Object.entries(nodes).some(isNodeWorking));
}

/**
 * Returns a function to call whenever the runs change. It blocks idle sleep while a node works, but lets the screen
 * turn off.
 */
export function createSleepBlocker({ powerSaveBlocker }: ElectronApi) {
  let blockerId: number | undefined;
  return (runs: readonly RunSummary[]): void => {
    if (runs.some(isWorking)) blockerId ??= powerSaveBlocker.start('prevent-app-suspension');
    else if (blockerId !== undefined) {
      powerSaveBlocker.stop(blockerId);
      blockerId = undefined;
    }
  };
}
