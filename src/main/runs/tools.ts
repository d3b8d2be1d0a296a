// The feature's operations. They are apart from index.ts because building their contracts would slow `tarmac workflow run`.
export { inspectionOperations } from './inspection/operations.ts';
export { landingOperations } from './landing/operations.ts';
export { runOperations } from './operations.ts';
export { questionOperations } from './questions.ts';
export { Schedules } from './schedules.ts';
