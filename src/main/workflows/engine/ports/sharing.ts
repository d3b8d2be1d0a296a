// Where the engine needs a decision that only arises in a store that several machines share.

import type { NewEvent } from '../../../../shared/run/events.ts';
import type { Lease, RunRecord } from '../../store/contract/contract.ts';
import type { Run } from '../run/run.ts';
import type { Decide, RunLog } from '../run/run-log.ts';

/** The engine's own steps, from which those of a shared store are built. `Ownership` explains each. */
export interface RunControl {
  readonly interrupted: boolean;
  openLog(runId: string): Promise<RunLog>;
  readRun(runId: string, outputs?: boolean): Promise<RunLog>;
  createAndDrive(record: RunRecord, events: NewEvent[]): Promise<void>;
  updateAndDrive(runId: string, decide: Decide): Promise<void>;
  listUnendedChildren(run: Run): Promise<string[]>;
  forwardEvents(log: RunLog): RunLog;
  withFolderLock<T>(write: () => Promise<T>): Promise<T>;
  driveAndRelease(log: RunLog, lease: Lease): Promise<void>;
}

export interface Sharing {
  /** Adds to a new record the machine that it is made on. */
  addMachineToRecord(record: RunRecord): RunRecord;
  /** Whether an answer or a resume may set the run going in this process. */
  mayDrive(record: RunRecord): boolean;
  /** Where the run's files are, if they are on another machine. */
  findRemoteMachine(run: Run): Run['remoteMachine'];
  /** Called under the lease, before a run that no process is executing is changed. */
  beforeChange(run: Run, control: RunControl): Promise<void>;
  /** Adds to the events of such a change those that say who goes on with the run. */
  assignDriver(run: Run, events: NewEvent[]): NewEvent[];
  /** Resumes a run that is already waiting for a driver. Returns false for any other run. */
  resumeIfWaiting(record: RunRecord, control: RunControl): Promise<boolean>;
  /** Events to store ahead of each write of the driver. */
  listEventsBeforeWrite(run: Run): NewEvent[];
  /** The event to store in place of `workflow_interrupted`, for a run that another process should go on with. */
  createHandBackEvent(run: Run): NewEvent | undefined;
  /** Copies to the store what other machines will want to see: for a gate about to ask, or for a run that has ended. */
  publish(run: Run, gate?: string): Promise<void>;
}
