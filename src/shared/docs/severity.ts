/** Most severe first. */
export const SEVERITIES = ['critical', 'major', 'minor'] as const;
export type Severity = (typeof SEVERITIES)[number];

const PENALTIES: Record<Severity, number> = { critical: 10, major: 5, minor: 1 };

/** Out of 100. Plans and code are scored alike. */
export const computeScore = (issues: readonly { severity: Severity }[]): number =>
  issues.reduce((score, { severity }) => Math.max(0, score - PENALTIES[severity]), 100);
