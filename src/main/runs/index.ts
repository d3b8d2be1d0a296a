export { Catalogue } from './catalogue.ts';
export * from './landing/index.ts';
export { startedBy } from './origin.ts';
export { cutOutput } from './outputs.ts';
export { Runs } from './runs.ts';
export { startRequest } from './start-request.ts';
export { toolPort } from './tool-port.ts';
