import { type DocumentNode, GraphQLError, Kind, parse } from 'graphql';
import { ParseError } from '../formats/parse-error.ts';
import type { ParsedSource } from './model/parsed-source.ts';

function parseSchema(text: string): DocumentNode {
  try {
    return parse(text);
  } catch (error) {
    throw error instanceof GraphQLError ? new ParseError(error.locations?.[0]?.line) : error;
  }
}

/** The fields of `Query` and `Mutation`. */
export function readGraphql(text: string): ParsedSource['endpoints'] {
  return (text.trim() ? parseSchema(text).definitions : []).flatMap((type) => {
    const isObject = type.kind === Kind.OBJECT_TYPE_DEFINITION || type.kind === Kind.OBJECT_TYPE_EXTENSION;
    if (!isObject || !['Query', 'Mutation'].includes(type.name.value)) return [];
    return (type.fields ?? []).map(({ name, description }) => {
      const { line = 0, prev: before } = name.loc?.startToken ?? {};
      const isCommented = before?.kind === 'Comment' && before.line === line - 1 && before.prev?.line !== before.line;
      const documented = Boolean(description) || isCommented;
      const method = type.name.value.toUpperCase();
      return { method, path: name.value, framework: 'graphql', line, function: name.value, documented };
    });
  });
}
