import { expect, test } from 'vitest';
import { classifyError } from './errors.ts';

test.for([
  ['HTTP 401', 'FATAL'],
  ['Permission Denied after a timeout', 'FATAL'],
  ['auth error', 'FATAL'],
  ['auth error: ECONNRESET', 'TRANSIENT'],
  ['status 429.', 'TRANSIENT'],
  ['line 4290', 'UNKNOWN'],
])('%s is %s', ([message, errorClass]) => expect(classifyError(new Error(message))).toBe(errorClass));
