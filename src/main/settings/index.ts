// What the Settings screen reads and changes, beyond what other features offer it.
export { settingsOperations } from './operations.ts';
export type * from './ports.ts';
