import type { RunEvent } from './events.ts';
import type { RunState } from './state.ts';
import type { RunStatus } from './view.ts';

/** An event of a run that is being followed, with the run's state after it. */
export interface EventProgress {
  type: 'event';
  runId: string;
  workflow: string;
  event: RunEvent;
  state: RunState;
}

/** What a long operation tells its caller before it returns. */
export type Progress =
  /** The engine is loaded, and the workflow is read and checked next. */
  | { type: 'preparing' }
  /** The checks have passed, and work begins next. From here on, the caller must stop it in order. */
  | { type: 'starting'; warnings: string[] }
  | EventProgress
  | { type: 'worker_ready'; host: string }
  /** A worker has taken a run, or has released it. */
  | { type: 'worker_run'; runId: string; workflow: string; status: RunStatus; isHandedBack: boolean; error?: string };
