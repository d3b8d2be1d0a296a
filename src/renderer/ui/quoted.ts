import { shortened } from '../../shared/words.ts';

const LONGEST = 80;

/** An action's text, for a toast or a dialog's title. */
export const quoted = (text: string): string => `“${shortened(text, LONGEST)}”`;
