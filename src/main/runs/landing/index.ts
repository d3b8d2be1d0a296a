export { evidenceFor } from './evidence.ts';
