import { MB } from '../limits.ts';

/** Any one file of the vault. A `completed.md` of this size holds about 600,000 actions. */
export const MAX_VAULT_FILE_BYTES = 64 * MB;
export const MAX_VAULT_FILE_LINES = 1_000_000;

export const MAX_FRONT_MATTER_CHARS = 3_000_000;

/** The text of an action, or a query. */
export const MAX_TEXT_CHARS = 10_000;

/** A title, filename, area, context, id or path. */
export const MAX_NAME_CHARS = 1000;

/** Entries of an argument that is an array. */
export const MAX_ARGUMENT_ITEMS = 10_000;
