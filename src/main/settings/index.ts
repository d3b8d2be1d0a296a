// What the Settings screen reads and changes, beyond what other features offer it.
export { createSettingsOperations } from './operations.ts';
export type * from './ports.ts';
