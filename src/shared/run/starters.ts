/** The `startedBy` of a run that its workflow's schedule started. */
export const SCHEDULE = 'schedule';
