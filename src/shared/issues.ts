import type { z } from 'zod';

/** For `safeParse`: zod's own words for an absent field ("received undefined") are a programmer's. */
export const plainMessages: z.core.ParseContext<z.core.$ZodIssue> = {
  // For so few keys, compiling a schema takes zod longer than walking it.
  jitless: true,
  error: (issue) => (issue.input === undefined ? 'is required' : undefined),
};

const JSON_KINDS: Record<string, string> = {
  string: 'text',
  number: 'a number',
  int: 'a whole number',
  boolean: 'true or false',
  array: 'a list',
  object: 'an object',
  record: 'an object',
};

/** The same for the config, which is written by people who need not be programmers. */
export const configMessages: typeof plainMessages = {
  ...plainMessages,
  error(issue) {
    if (issue.input === undefined) return plainMessages.error?.(issue);
    if (issue.code === 'invalid_type') return `must be ${JSON_KINDS[issue.expected] ?? issue.expected}`;
    if (issue.code !== 'too_small') return undefined;
    return issue.origin === 'string' ? 'must not be blank' : `must be ${issue.minimum} or more`;
  },
};

const MAX_ISSUES = 5;

/** A refinement whose wording is fixed, and names the value, passes `params: { hasCompleteMessage: true }`. */
const hasCompleteMessage = (issue: z.core.$ZodIssue) =>
  issue.path.length === 0 || (issue.code === 'custom' && issue.params?.hasCompleteMessage);

export function describeIssues({ issues }: z.ZodError): string {
  return issues
    .slice(0, MAX_ISSUES)
    .map((issue) => (hasCompleteMessage(issue) ? issue.message : `${issue.path.join('.')}: ${issue.message}`))
    .join('; ');
}
