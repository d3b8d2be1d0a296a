// The parts of a document that Tarmac keeps up to date, and how it tells that a person has changed one.
import { digest } from '../../platform/files/digest.ts';

/** From each block's id to its paragraphs, heading included. */
export type Blocks = Record<string, string[]>;

// Files are handled a byte to a character, so that what is not valid UTF-8 comes through as it was.
const asBytes = (text: string) => Buffer.from(text).toString('latin1');

const hashOf = (bytes: string) => digest(bytes.replace(/\r\n?/g, '\n')).slice(0, 8);

/** From the start of its first marker to the end of its second. */
function blockText(id: string, paragraphs: string[]): string {
  // A fact that holds a marker's line must not end the block.
  const text = paragraphs
    .join('\n\n')
    .replace(/\r\n?/g, '\n')
    .replace(/<!--(?= tarmac:(begin|end) )/g, '<!-- ');
  const body = text ? `\n${text}\n\n` : '';
  return `<!-- tarmac:begin ${id} ${hashOf(asBytes(body))} -->\n${body}<!-- tarmac:end ${id} -->`;
}

export const draftOf = (title: string, blocks: Blocks): string =>
  `${[`# ${title}`, ...Object.entries(blocks).map(([id, paragraphs]) => blockText(id, paragraphs))].join('\n\n')}\n`;

const MARKER = /(?<=^|^\xEF\xBB\xBF)(<!-- tarmac:(?:begin ([\w-]+) (\w+)|end ([\w-]+)) -->)[ \t]*(\r\n?|\n|$)/gm;

/** The file with its untouched blocks brought up to date, and the ids of the others. Undefined if it has no markers. */
export function refreshed(file: Buffer, blocks: Blocks): { bytes: Buffer; kept: string[] } | undefined {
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
    if (!opens || end?.[4] !== id || hashOf(old.slice(begin.index + line.length, end.index)) !== hash) {
      kept.add(id);
      continue;
    }
    const fresh = asBytes(blockText(id, blocks[id] ?? []));
    const stop = end.index + (end[1]?.length ?? 0);
    const isCurrent = fresh.startsWith(begin[1] ?? '');
    text += isCurrent ? old.slice(done, stop) : old.slice(done, begin.index) + fresh.replaceAll('\n', ending);
    done = stop;
  }
  return { bytes: Buffer.from(text + old.slice(done), 'latin1'), kept: [...kept] };
}
