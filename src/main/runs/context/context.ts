// What the parts of this feature share. Other features never get a context, which keeps the engine private.
import type { HandedAction } from '../../../shared/run/origin.ts';
import type { Machine } from '../../../shared/run/sharing.ts';
import type { Home } from '../../platform/system/home.ts';
import type { Engine, EngineOptions, Run, RunRecord } from '../../workflows/index.ts';
import type { WorkflowCatalog } from '../catalog/workflow-catalog.ts';
import type { IndexedRun } from './summaries.ts';

export interface RunsDeps extends EngineOptions {
  /** The vault's root, if there is a usable vault. */
  vaultRoot(): Promise<string | undefined>;
  /** Makes sure that a hand-off's action is in Waiting. Returns a reason to cancel the run if the action is gone. */
  ensureActionInWaiting(record: RunRecord): Promise<string | undefined>;
  /** Files a hand-off's report and updates its action. One process calls it at a time, and again after a failure. */
  settleHandOff(run: Run, action: HandedAction): Promise<{ report?: string }>;
  /** Whether an open action still names the run, so that cleanup must keep it. */
  hasOpenAction(record: RunRecord): Promise<boolean>;
}

export interface RunsContext {
  readonly home: Home;
  readonly engine: Engine;
  /** The workflows that the app and MCP may run in a folder. */
  openCatalog(cwd: string | undefined): Promise<WorkflowCatalog>;
  /** All runs, newest first, for searching. */
  readIndex(): Promise<IndexedRun[]>;
  readRecord(runId: string): Promise<RunRecord | undefined>;
  isOnThisMachine(run: { machine?: Machine }): boolean;
}
