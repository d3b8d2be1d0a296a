import { parse } from 'jsonc-parser';
import { findJsonError } from '../../platform/files/json-error.ts';
import { ParseError } from './parse-error.ts';

export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    const error = findJsonError(text);
    throw new ParseError(error?.line, error?.column);
  }
}

/** Also allows comments and trailing commas, as in tsconfig.json. */
export function parseJsonWithComments(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    const options = { allowTrailingComma: true, allowEmptyContent: true };
    const error = findJsonError(text, options);
    if (error) throw new ParseError(error.line, error.column);
    return parse(text, [], options);
  }
}
