export { Catalogue } from './catalogue.ts';
export { startedBy } from './origin.ts';
export { cutOutput } from './outputs.ts';
export { Runs } from './runs.ts';
