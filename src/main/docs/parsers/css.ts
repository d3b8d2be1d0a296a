import { CssSyntaxError, parse, type Root } from 'postcss';
import { ParseError } from '../formats/parse-error.ts';
import { createLineFinder } from '../text/line-finder.ts';
import {
  createEmptySource,
  dropIgnoredCases,
  HEX_COLOR,
  type ParsedSource,
  type StyleCase,
} from './model/parsed-source.ts';

// Escapes, strings and URLs are matched only to skip them. An unclosed one runs to the end of the text.
const SKIPPED = /\\.|"[^"\\]*(?:\\.[^"\\]*)*"?|'[^'\\]*(?:\\.[^'\\]*)*'?|url\((?!\s*["'])[^)]*/s;
const TOKENS = new RegExp(`(/\\*.*?(?:\\*/|$))|${SKIPPED.source}|(${HEX_COLOR})`, 'gis');

function parseCss(text: string): Root {
  try {
    // Otherwise PostCSS would read any source map that the file names.
    return parse(text, { map: false });
  } catch (error) {
    throw error instanceof CssSyntaxError ? new ParseError(error.line, error.column) : error;
  }
}

export function readCss(text: string): ParsedSource {
  const lineAt = createLineFinder(text);
  const cases: StyleCase[] = [];
  const comments: { text: string; line: number }[] = [];
  parseCss(text).walk((node) => {
    const [start, end] = [node.source?.start?.offset ?? 0, node.source?.end?.offset];
    if (node.type === 'comment') comments.push({ text: text.slice(start, end), line: lineAt(start) });
    if (node.type !== 'decl' && !(node.type === 'atrule' && node.name === 'apply')) return;
    for (const { 1: comment, 2: value, index } of text.slice(start, end).matchAll(TOKENS)) {
      if (comment) comments.push({ text: comment, line: lineAt(start + index) });
      if (value) cases.push({ rule: 'non_standard_color', value, line: lineAt(start + index) });
    }
  });
  return { ...createEmptySource(), styleCases: dropIgnoredCases(cases, comments) };
}
