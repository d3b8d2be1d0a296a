import { fromMarkdown } from 'mdast-util-from-markdown';
import { visit } from 'unist-util-visit';
import { getLanguage } from '../formats/file-types.ts';
import { readConfig, readOpenApiOperations } from '../parsers/config.ts';
import { readCss } from '../parsers/css.ts';
import { readGraphql } from '../parsers/graphql.ts';
import { readJavaScript } from '../parsers/javascript/index.ts';
import { readPrisma } from '../parsers/prisma.ts';
import { readPython } from '../parsers/python/index.ts';
import { readSql } from '../parsers/sql.ts';
import { redactSecretSettings } from '../text/redact.ts';

async function readSource(text: string, file: string) {
  const language = getLanguage(file);
  if (language === 'Python') return readPython(text);
  return language === 'CSS' ? readCss(text) : readJavaScript(text, file);
}

/** The links and images that lead to a file: not to a site, a site's root or a place on the same page. */
function readLinks(text: string): { line: number; target: string }[] {
  const isRelative = (target: string) => !/^(?:[a-z][a-z\d+.-]*:|[/#?]|$)|\{\{/i.test(target);
  // The parser is slow, and many long files, such as changelogs, link only to sites.
  if (!/\][(:]\s*(?![\s#]|https?:)/.test(text)) return [];
  const links: { line: number; target: string }[] = [];
  visit(fromMarkdown(text), (node) => {
    // A footnote of one word reads as a definition.
    const isFootnote = node.type === 'definition' && node.identifier.startsWith('^');
    if ('url' in node && isRelative(node.url) && !isFootnote)
      links.push({ line: node.position?.start.line ?? 1, target: redactSecretSettings(node.url) });
  });
  return links;
}

/** The ways to read a file. They belong in the reader process, so other folders import only the types below. */
export const READERS = {
  source: readSource,
  sql: readSql,
  prisma: readPrisma,
  graphql: readGraphql,
  links: readLinks,
  config: readConfig,
  openApi: readOpenApiOperations,
};

export type ReaderName = keyof typeof READERS;
export type ReaderOutput<Name extends ReaderName> = Awaited<ReturnType<(typeof READERS)[Name]>>;

export interface ReadJob {
  reader: ReaderName;
  file: string;
  text: string;
}

export type ReadResult<Value = unknown> = { value: Value } | { problem: string };
