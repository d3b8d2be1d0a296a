import { hash } from 'node:crypto';

/** 16 hex digits that stand for a text. */
export const digest = (text: string): string => hash('sha256', text).slice(0, 16);

/** The text itself where it makes a safe file name, else a safe name that no other text gets. */
export const safeFileName = (text: string): string =>
  /^[\w-]{1,100}$/.test(text) ? text : `${text.replace(/[^\w-]+/g, '_').slice(0, 60)}-${digest(text)}`;
