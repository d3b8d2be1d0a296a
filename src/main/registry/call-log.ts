import type { ErrorCode } from '../../shared/errors.ts';
import { appendToLog } from '../platform/files/rotating-log.ts';

/** Names only: the values of arguments are the user's private text. */
export interface CallRecord {
  time: string;
  tool: string;
  arg_keys: string[];
  ms: number;
  error: ErrorCode | null;
}

/** Appends a line per call. */
export const createCallLog = (file: string) => (record: CallRecord) => appendToLog(file, JSON.stringify(record));
