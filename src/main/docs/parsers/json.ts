import { type ParseOptions, parse, visit } from 'jsonc-parser';
import { Unparsable } from './unparsable.ts';

function throwFirstError(text: string, options: ParseOptions): void {
  const onError = (_code: number, _offset: number, _length: number, line: number, column: number) => {
    throw new Unparsable(line + 1, column + 1);
  };
  try {
    visit(text, { onError }, options);
  } catch (error) {
    throw error instanceof RangeError ? new Unparsable() : error;
  }
}

export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    throwFirstError(text, { disallowComments: true });
    throw new Unparsable();
  }
}

/** JSON as settings files have it, with comments and trailing commas. */
export function parseLooseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    const options = { allowTrailingComma: true, allowEmptyContent: true };
    throwFirstError(text, options);
    return parse(text, [], options);
  }
}
