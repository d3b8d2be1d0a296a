import path from 'node:path';
import { TarmacError } from '../../../shared/errors.ts';
import { expandTilde, type Home } from '../../platform/system/home.ts';

/** A relative path would depend on where the app happened to be started. */
export function resolveUserPath(home: Home, given: string): string {
  const expanded = expandTilde(given.trim(), home.user);
  if (!path.isAbsolute(expanded))
    throw new TarmacError('invalid_input', `'${given}' must be an absolute path, or start with ~`);
  return path.resolve(expanded);
}
