import { messageOf, TarmacError } from '../../../../shared/errors.ts';

export type ErrorClass = 'FATAL' | 'TRANSIENT' | 'UNKNOWN';

const ERROR_PATTERNS: [ErrorClass, RegExp][] = [
  [
    'FATAL',
    /unauthorized|forbidden|invalid token|authentication failed|permission denied|\b40[13]\b|credit balance|credit exhaustion|session limit|usage limit reached/i,
  ],
  [
    'TRANSIENT',
    /timeout|etimedout|econnrefused|econnreset|rate limit|too many requests|\b(429|502|503|529)\b|overloaded|at capacity|network error|socket hang up|exited with code/i,
  ],
  ['FATAL', /auth error/i],
];

/**
 * A failure whose class is known. Its message may quote the user's text, so it must not be matched against the
 * patterns.
 */
export class NodeError extends Error {
  readonly errorClass: ErrorClass;

  constructor(message: string, errorClass: ErrorClass) {
    super(message);
    this.name = 'NodeError';
    this.errorClass = errorClass;
  }
}

export function classifyError(error: unknown): ErrorClass {
  if (error instanceof NodeError) return error.errorClass;
  // A missing file or a bad reference will be no better in three seconds.
  if (error instanceof TarmacError) return 'FATAL';
  const text = messageOf(error);
  return ERROR_PATTERNS.find(([, phrases]) => phrases.test(text))?.[0] ?? 'UNKNOWN';
}
