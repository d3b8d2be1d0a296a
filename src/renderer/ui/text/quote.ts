import { truncate } from '../../../shared/format-text.ts';

const MAX_LENGTH = 80;

/** Truncates and quotes a text, for a toast or a dialog's title. */
export const quote = (text: string): string => `“${truncate(text, MAX_LENGTH)}”`;
