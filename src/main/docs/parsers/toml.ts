import { parse, TomlError } from 'smol-toml';
import { Unparsable } from './unparsable.ts';

export function parseToml(text: string): Record<string, unknown> {
  try {
    return parse(text, { integersAsBigInt: 'asNeeded' });
  } catch (error) {
    throw error instanceof TomlError ? new Unparsable(error.line, error.column) : error;
  }
}
