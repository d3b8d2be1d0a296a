/** What went wrong, in a word that programs may rely on. The call log records it. */
export type ErrorCode =
  | 'invalid_input'
  | 'not_found'
  | 'conflict'
  | 'blocked'
  | 'line_changed'
  | 'too_large'
  | 'bad_config'
  | 'malformed_json'
  | 'encoding_error'
  | 'validation_failed'
  | 'check_failed'
  | 'invalid_workflow'
  | 'wrong_status'
  | 'folder_locked'
  | 'person_only'
  | 'unavailable'
  | 'permission_denied'
  | 'io_error'
  | 'internal';

export interface Failure {
  code: ErrorCode;
  message: string;
  /** What to do about it, for the tools that show this apart from the message. */
  hint?: string;
}

/** An expected failure. Its message is shown as it is, so it names the cause and what to do. */
export class TarmacError extends Error implements Failure {
  readonly code: ErrorCode;
  readonly hint?: string;

  constructor(code: ErrorCode, message: string, hint?: string) {
    super(message);
    this.name = 'TarmacError';
    this.code = code;
    this.hint = hint;
  }
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));
