// A generated block stands between two markers. The first holds a hash of the text, which shows if a person edited it.
import { digest } from '../../../platform/files/digest.ts';

/** From each block's id to its paragraphs, heading included. */
export type DocumentBlocks = Record<string, string[]>;

// Files are handled as Latin-1, one character for each byte, so that invalid UTF-8 is written back unchanged.
const toByteString = (text: string) => Buffer.from(text).toString('latin1');

const hashBody = (bytes: string) => digest(bytes.replace(/\r\n?/g, '\n')).slice(0, 8);

/** A block with both of its markers. */
function renderBlock(id: string, paragraphs: string[]): string {
  // Break up any marker inside the text, so that it cannot end the block.
  const text = paragraphs
    .join('\n\n')
    .replace(/\r\n?/g, '\n')
    .replace(/<!--(?= tarmac:(begin|end) )/g, '<!-- ');
  const body = text ? `\n${text}\n\n` : '';
  return `<!-- tarmac:begin ${id} ${hashBody(toByteString(body))} -->\n${body}<!-- tarmac:end ${id} -->`;
}

export const renderDocument = (title: string, blocks: DocumentBlocks): string =>
  `${[`# ${title}`, ...Object.entries(blocks).map(([id, paragraphs]) => renderBlock(id, paragraphs))].join('\n\n')}\n`;

const MARKER = /(?<=^|^\xEF\xBB\xBF)(<!-- tarmac:(?:begin ([\w-]+) (\w+)|end ([\w-]+)) -->)[ \t]*(\r\n?|\n|$)/gm;

/**
 * Updates the blocks that nobody has edited, and lists the edited ones in `kept`. Undefined if the file has no markers.
 */
export function refreshBlocks(file: Buffer, blocks: DocumentBlocks): { bytes: Buffer; kept: string[] } | undefined {
  const old = file.toString('latin1');
  const markers = [...old.matchAll(MARKER)];
  if (markers.length === 0) return undefined;

  const kept = new Set<string>();
  let [text, done] = ['', 0];
  for (const [index, begin] of markers.entries()) {
    if (begin.index < done) continue;
    const { 0: line, 2: opens, 3: hash, 4: closes, 5: ending = '\n' } = begin;
    const id = opens ?? closes ?? '';
    const end = markers[index + 1];
    if (!Object.hasOwn(blocks, id)) continue;
    if (!opens || end?.[4] !== id || hashBody(old.slice(begin.index + line.length, end.index)) !== hash) {
      kept.add(id);
      continue;
    }
    const fresh = toByteString(renderBlock(id, blocks[id] ?? []));
    const stop = end.index + (end[1]?.length ?? 0);
    const isCurrent = fresh.startsWith(begin[1] ?? '');
    text += isCurrent ? old.slice(done, stop) : old.slice(done, begin.index) + fresh.replaceAll('\n', ending);
    done = stop;
  }
  return { bytes: Buffer.from(text + old.slice(done), 'latin1'), kept: [...kept] };
}
