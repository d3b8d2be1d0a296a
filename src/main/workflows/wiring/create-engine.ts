import type { Machine } from '../../../shared/run/sharing.ts';
import { Engine } from '../engine/engine.ts';
import type { EngineDeps } from '../engine/ports/deps.ts';
import type { Sharing } from '../engine/ports/sharing.ts';
import { RUNNERS } from '../nodes/runners.ts';
import { createSharing } from '../shared-store/sharing.ts';
import { beforeGate, prepareFolder } from '../worktrees/lifecycle/hooks.ts';

export interface EngineOptions extends EngineDeps {
  /** This machine, if the store is shared. */
  machine?: Machine;
  publish?: Sharing['publish'];
}

/** An engine with the node runners and the worktrees plugged in, and for a shared store what that needs. */
export function createEngine({ machine, publish, ...deps }: EngineOptions): Engine {
  return new Engine({
    ...deps,
    runners: RUNNERS,
    worktrees: { prepareFolder, beforeGate },
    sharing: machine && createSharing({ ...deps, machine }, publish),
  });
}
