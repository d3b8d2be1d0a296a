import { type Failure, messageOf, TarmacError } from '../../shared/errors.ts';
import { errnoOf } from '../platform/files/read.ts';

const PERMISSION_ERRNOS = new Set(['EACCES', 'EPERM', 'EROFS', 'SQLITE_READONLY', 'SQLITE_PERM']);

/** Returns anything that was thrown a code, and a message without a stack trace. */
export function toFailure(error: unknown): Failure {
  const message = messageOf(error);
  if (error instanceof TarmacError) return { code: error.code, message, ...(error.hint && { hint: error.hint }) };
  const errno = String(errnoOf(error));
  if (PERMISSION_ERRNOS.has(errno)) return { code: 'permission_denied', message: `Permission denied: ${message}` };
  if (/^(E[A-Z]+|SQLITE_\w+)$/.test(errno)) return { code: 'io_error', message: `File operation failed: ${message}` };
  return { code: 'internal', message };
}
