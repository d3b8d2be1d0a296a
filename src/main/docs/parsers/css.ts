import { CssSyntaxError, parse, type Root } from 'postcss';
import { lineFinder } from './lines.ts';
import { emptySource, HEX_COLOR, type Source, type StyleCase, unsilenced } from './source.ts';
import { Unparsable } from './unparsable.ts';

// Escapes, comments, strings and addresses are matched so as to be passed over, to the end if they are left open.
const PASSED_OVER = /\\.|"[^"\\]*(?:\\.[^"\\]*)*"?|'[^'\\]*(?:\\.[^'\\]*)*'?|url\((?!\s*["'])[^)]*/s;
const PARTS = new RegExp(`(/\\*.*?(?:\\*/|$))|${PASSED_OVER.source}|(${HEX_COLOR})`, 'gis');

function parseCss(text: string): Root {
  try {
    // Or PostCSS would go and read a source map that the file names.
    return parse(text, { map: false });
  } catch (error) {
    throw error instanceof CssSyntaxError ? new Unparsable(error.line, error.column) : error;
  }
}

export function readCss(text: string): Source {
  const lineAt = lineFinder(text);
  const cases: StyleCase[] = [];
  const comments: { text: string; line: number }[] = [];
  parseCss(text).walk((node) => {
    const [start, end] = [node.source?.start?.offset ?? 0, node.source?.end?.offset];
    if (node.type === 'comment') comments.push({ text: text.slice(start, end), line: lineAt(start) });
    if (node.type !== 'decl' && !(node.type === 'atrule' && node.name === 'apply')) return;
    for (const { 1: comment, 2: value, index } of text.slice(start, end).matchAll(PARTS)) {
      if (comment) comments.push({ text: comment, line: lineAt(start + index) });
      if (value) cases.push({ rule: 'non_standard_color', value, line: lineAt(start + index) });
    }
  });
  return { ...emptySource(), cases: unsilenced(cases, comments) };
}
