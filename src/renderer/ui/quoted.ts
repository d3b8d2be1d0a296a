import { truncate } from '../../shared/format-text.ts';

const LONGEST = 80;

/** An action's text, for a toast or a dialog's title. */
export const quoted = (text: string): string => `“${truncate(text, LONGEST)}”`;
