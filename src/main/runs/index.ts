export { Catalogue } from './catalogue.ts';
export * from './landing/index.ts';
export { cutOutput } from './outputs.ts';
export { Runs } from './runs.ts';
export { maxConcurrentRuns } from './settings.ts';
export { startRequest } from './start-request.ts';
export { toolPort } from './tool-port.ts';
