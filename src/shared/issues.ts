import type { z } from 'zod';

/** For `safeParse`: zod's own words for an absent field ("received undefined") are a programmer's. */
export const plainMessages: z.core.ParseContext<z.core.$ZodIssue> = {
  error: (issue) => (issue.input === undefined ? 'is required' : undefined),
};

const MOST_ISSUES = 5;

export function describeIssues({ issues }: z.ZodError): string {
  return issues
    .slice(0, MOST_ISSUES)
    .map(({ path, message }) => (path.length > 0 ? `${path.join('.')}: ${message}` : message))
    .join('; ');
}
