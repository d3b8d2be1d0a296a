import { TarmacError } from '../../../shared/errors.ts';

/** Guards what a later Tarmac has stored: this one could misread it, or spoil it by writing. */
export function assertReadableVersion(what: string, found: number, known: number): void {
  if (found <= known) return;
  if (!Number.isInteger(found)) throw new TarmacError('io_error', `${what} has a format version that is no number`);
  throw new TarmacError(
    'unavailable',
    `${what} has format version ${found}, and this Tarmac reads up to ${known}. Upgrade Tarmac.`,
  );
}
