import { fromMarkdown } from 'mdast-util-from-markdown';
import { visit } from 'unist-util-visit';
import { withoutSecretSettings } from '../secrets.ts';

/** The links and images that lead to a file: not to a site, a site's root or a place on the same page. */
export function readLinks(text: string): { line: number; target: string }[] {
  const isRelative = (target: string) => !/^(?:[a-z][a-z\d+.-]*:|[/#?]|$)|\{\{/i.test(target);
  // The parser is slow, and many long files, such as changelogs, link only to sites.
  if (!/\][(:]\s*(?![\s#]|https?:)/.test(text)) return [];
  const links: { line: number; target: string }[] = [];
  visit(fromMarkdown(text), (node) => {
    // A footnote of one word reads as a definition.
    const isFootnote = node.type === 'definition' && node.identifier.startsWith('^');
    if ('url' in node && isRelative(node.url) && !isFootnote)
      links.push({ line: node.position?.start.line ?? 1, target: withoutSecretSettings(node.url) });
  });
  return links;
}
