// Putting other people's text into a Markdown file so that it stays text, and stays where it was put.

const linesOf = (text: string) => text.split(/\r\n|[\r\n]/);

/** For a heading, a list item or a table cell. */
export const inline = (text: string): string =>
  text
    .replace(/\s+/g, ' ')
    .trim()
    .replace(/[\\`*_[\]<>|~&#$]/g, '\\$&');

const longestBackticks = (text: string) =>
  (text.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 0);

export function codeSpan(text: string): string {
  const marks = '`'.repeat(longestBackticks(text) + 1);
  const line = linesOf(text).join(' ');
  return marks.length > 1 ? `${marks} ${line} ${marks}` : `${marks}${line}${marks}`;
}

export function codeBlock(text: string): string {
  const fence = '`'.repeat(Math.max(3, longestBackticks(text) + 1));
  return `${fence}\n${linesOf(text).join('\n')}\n${fence}`;
}

/** Prose keeps its own Markdown, inside a quotation that ends whatever it leaves open. HTML and images stay text. */
export function quotation(text: string): string {
  let fence: string | undefined;
  const lines = linesOf(text.trim()).map((line) => {
    const [, indent, marks = '', rest = ''] = /^( {0,3})(`{3,}|~{3,})(.*)/.exec(line) ?? [];
    if (fence) {
      if (marks.startsWith(fence) && !rest.trim()) fence = undefined;
      return line;
    }
    // An indented fence may belong to a list item and end with it, so only one at the margin is relied on.
    if (indent === '' && !rest.includes('`')) fence = marks;
    return line.replace(/\\.|(?<!`)`[^`|]+`(?!`)|<|(?<=!)\[|`/g, (token) =>
      token.length === 1 && !marks ? `\\${token}` : token,
    );
  });
  return lines.map((line) => `> ${line}`.trimEnd()).join('\n');
}

export function table(headings: string[], rows: string[][]): string {
  return [headings, headings.map(() => '---'), ...rows.map((cells) => cells.map(inline))]
    .map((cells) => `| ${cells.join(' | ')} |`)
    .join('\n');
}

/** Nothing, if it has no blocks. */
export const section = (heading: string, blocks: string[]): string[] =>
  blocks.length > 0 ? [`## ${heading}`, ...blocks] : [];
