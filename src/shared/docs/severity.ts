/** Gravest first. */
export const SEVERITIES = ['critical', 'major', 'minor'] as const;
export type Severity = (typeof SEVERITIES)[number];

const COSTS: Record<Severity, number> = { critical: 10, major: 5, minor: 1 };

/** Out of 100. Plans and code are scored alike. */
export const scoreOf = (faults: readonly { severity: Severity }[]): number =>
  faults.reduce((score, { severity }) => Math.max(0, score - COSTS[severity]), 100);
