import { parse, TomlError } from 'smol-toml';
import { ParseError } from './parse-error.ts';

export function parseToml(text: string): Record<string, unknown> {
  try {
    return parse(text, { integersAsBigInt: 'asNeeded' });
  } catch (error) {
    throw error instanceof TomlError ? new ParseError(error.line, error.column) : error;
  }
}
