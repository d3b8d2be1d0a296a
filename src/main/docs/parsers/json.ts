import { parse } from 'jsonc-parser';
import { findJsonError } from '../../platform/files/json-error.ts';
import { Unparsable } from './unparsable.ts';

export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    const error = findJsonError(text);
    throw new Unparsable(error?.line, error?.column);
  }
}

/** JSON as settings files have it, with comments and trailing commas. */
export function parseLooseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    const options = { allowTrailingComma: true, allowEmptyContent: true };
    const error = findJsonError(text, options);
    if (error) throw new Unparsable(error.line, error.column);
    return parse(text, [], options);
  }
}
