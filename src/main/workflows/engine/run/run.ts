import type { NewEvent } from '../../../../shared/run/events.ts';
import type { Machine } from '../../../../shared/run/sharing.ts';
import type { RunState } from '../../../../shared/run/state.ts';
import type { RunRecord } from '../../store/contract/contract.ts';

export interface Run {
  readonly record: RunRecord;
  readonly state: RunState;
  /** Set if the run's files are on another machine. All that is known of them here is in the notes that it left. */
  readonly remoteMachine?: Machine & { note(name: string): Promise<unknown> };
}

/** The machine that has the run's files, if it has any. A store of one machine names none. */
export const getRunMachine = ({ record, state }: Run): Machine | undefined =>
  record.worker ? state.takenBy : record.machine;

/** Stores one event of a run whose lease the caller holds. */
export type AppendEvent = (event: NewEvent) => Promise<unknown>;
