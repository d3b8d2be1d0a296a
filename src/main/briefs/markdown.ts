// Putting other people's text into a Markdown file so that it stays text, and stays where it was put.
import { fromMarkdown } from 'mdast-util-from-markdown';
import { gfmFromMarkdown } from 'mdast-util-gfm';
import { gfm } from 'micromark-extension-gfm';
import { visit } from 'unist-util-visit';
import { codeBlock, escapeInline, splitLines } from '../../shared/markdown.ts';

/** Thousands of marks, or lists and quotations a hundred deep, are no prose, and would keep the parser for seconds. */
const isProse = (text: string) =>
  (text.match(/[*_~[|`]/g)?.length ?? 0) <= 2000 && !/^(?:[ \t>]|[-+*][ \t]|\d{1,9}[.)][ \t]){100}/m.test(text);

/** Where the code is, once HTML and images no longer count as such. */
function codeRanges(markdown: string): [start: number, end: number][] {
  const tree = fromMarkdown(markdown, {
    extensions: [gfm(), { disable: { null: ['htmlFlow', 'htmlText', 'autolink', 'labelStartImage'] } }],
    mdastExtensions: [gfmFromMarkdown()],
  });
  const ranges: [number, number][] = [];
  visit(tree, ['code', 'inlineCode'], ({ type, position }) => {
    // HTML at the start of its second line would break a span open.
    if (type === 'code' || position?.start.line === position?.end.line)
      ranges.push([position?.start.offset ?? 0, position?.end.offset ?? 0]);
  });
  return ranges;
}

const escapeHtmlAndImages = (prose: string) =>
  prose.replace(/\\.|[<`]|(?<=!)\[/g, (token) => (token.length === 1 ? `\\${token}` : token));

/** Prose keeps its own Markdown, inside a quotation that ends whatever it leaves open. HTML and images stay text. */
export function blockQuote(text: string): string {
  if (!isProse(text)) return codeBlock(text);
  const quoted = splitLines(text.trim())
    .map((line) => `> ${line}`.trimEnd())
    .join('\n');
  let [safe, done] = ['', 0];
  for (const [start, end] of codeRanges(quoted)) {
    safe += escapeHtmlAndImages(quoted.slice(done, start)) + quoted.slice(start, end);
    done = end;
  }
  return safe + escapeHtmlAndImages(quoted.slice(done));
}

export function markdownTable(headings: string[], rows: string[][]): string {
  return [headings, headings.map(() => '---'), ...rows.map((cells) => cells.map(escapeInline))]
    .map((cells) => `| ${cells.join(' | ')} |`)
    .join('\n');
}
