export { Catalogue } from './catalogue.ts';
export * from './landing/index.ts';
export { cutOutput } from './outputs.ts';
export { Runs } from './runs.ts';
export { maxConcurrentRuns } from './settings.ts';
export { startRequest } from './start-request.ts';
export { toolPort } from './tool-port.ts';

// Loaded apart, because `tarmac workflow run` needs none of them.
export const loadInspection = () => import('./inspection/operations.ts');
export const loadQuestions = () => import('./questions.ts');
export const loadSchedules = () => import('./schedules.ts');
