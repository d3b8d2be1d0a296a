import { type ParseOptions, visit } from 'jsonc-parser';

/** Counted from 1. Both are missing if the text is nested too deeply to tell. */
interface JsonError {
  line?: number;
  column?: number;
}

/** Where the first syntax error is. `JSON.parse` gives no line, and quotes text that may hold a password. */
export function findJsonError(text: string, options: ParseOptions = { disallowComments: true }): JsonError | undefined {
  const error: JsonError = {};
  const onError = (_code: number, _offset: number, _length: number, line: number, column: number) => {
    Object.assign(error, { line: line + 1, column: column + 1 });
    throw new SyntaxError('Stops at the first error');
  };
  try {
    visit(text, { onError }, options);
    return undefined;
  } catch {
    return error;
  }
}
