import { languageOf } from '../repository/kinds.ts';

async function source(text: string, file: string) {
  const language = languageOf(file);
  if (language === 'Python') return (await import('../parsers/python/index.ts')).readPython(text);
  if (language === 'CSS') return (await import('../parsers/css.ts')).readCss(text);
  return (await import('../parsers/javascript/index.ts')).readJavaScript(text, file);
}

/** The ways to read a file. Each loads its parser at the first file that needs it. */
export const READERS = {
  source,
  sql: async (text: string) => (await import('../parsers/sql.ts')).readSql(text),
  prisma: async (text: string) => (await import('../parsers/prisma.ts')).readPrisma(text),
  graphql: async (text: string) => (await import('../parsers/graphql.ts')).readGraphql(text),
  links: async (text: string) => (await import('../parsers/markdown.ts')).readLinks(text),
  settings: async (text: string, file: string) => (await import('../parsers/settings.ts')).readSettings(text, file),
  operations: async (text: string, file: string) => (await import('../parsers/settings.ts')).readOperations(text, file),
};

export type Reader = keyof typeof READERS;
export type Reading<Name extends Reader> = Awaited<ReturnType<(typeof READERS)[Name]>>;

export interface Job {
  reader: Reader;
  file: string;
  text: string;
}

export type Answer<Value = unknown> = { value: Value } | { problem: string };
