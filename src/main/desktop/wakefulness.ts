import type { RunSummary } from '../../shared/run/view.ts';
import type { ElectronParts } from './electron-parts.ts';

/** An agent that waits for a person could keep a laptop up all night, so it does not count. */
function isAtWork({ status, nodes, approvals }: RunSummary): boolean {
  const asking = new Set(approvals.map(({ nodeId }) => nodeId));
  // A group or a child run is at work only through nodes that are listed themselves.
  const works = ([id, { state, kind }]: [string, RunSummary['nodes'][string]]) =>
    state === 'running' && kind !== 'loop_group' && kind !== 'workflow' && !asking.has(id);
  return status === 'running' && (asking.size === 0 || Object.entries(nodes).some(works));
}

/** Returns the function to tell of each new state. It blocks idle sleep while a node works; the screen may still go off. */
export function createWakefulness({ powerSaveBlocker }: ElectronParts) {
  let blocker: number | undefined;
  return (runs: readonly RunSummary[]): void => {
    if (runs.some(isAtWork)) blocker ??= powerSaveBlocker.start('prevent-app-suspension');
    else if (blocker !== undefined) {
      powerSaveBlocker.stop(blocker);
      blocker = undefined;
    }
  };
}
