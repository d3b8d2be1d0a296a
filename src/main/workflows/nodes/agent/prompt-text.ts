import type { NodeContext } from '../../engine/ports/node-runner.ts';
import { fillParts } from '../../engine/scheduling/values.ts';
import { readCommand } from '../../format/loading/commands-and-scripts.ts';
import { getOwnFolders } from '../../format/loading/search-paths.ts';
import { CONTEXT_VARIABLES, parseTemplate, type Reference, type Variables } from '../../format/syntax/references.ts';

type Parts = (string | Reference)[];

/** Returns the text to send, with the variables of this turn. */
export type PromptBuilder = (extra?: Variables) => string;

function createPrompt(parts: Parts, { values, workspace }: NodeContext): PromptBuilder {
  const { CONTEXT } = workspace.variables;
  const usesContext = parts.some(
    (part) => typeof part !== 'string' && CONTEXT_VARIABLES.some((name) => part.raw === `$${name}`),
  );
  const whole = CONTEXT && !usesContext ? [...parts, `\n\n---\n\n${CONTEXT}`] : parts;
  return (extra) => fillParts(whole, values(extra));
}

export const createInlinePrompt = (text: string, context: NodeContext): PromptBuilder =>
  createPrompt(parseTemplate(text.trim()), context);

export function createCommandPrompt(name: string, context: NodeContext): PromptBuilder {
  const { places, arguments: args } = context.log.record;
  return createPrompt(
    parseCommand(readCommand(name.trim(), getOwnFolders(context.vertex.source.packageFolder, places).commands), args),
    context,
  );
}

/** A command file also takes `$1` to `$9`, except in code, where those are usually the shell's or awk's. */
export function parseCommand(text: string, args: readonly string[]): Parts {
  const parts: Parts = [];
  let consumed = 0;
  for (const { index, digit, escaped } of findPositionalMarks(text)) {
    const value = escaped ? `$${digit}` : args[Number(digit) - 1];
    if (value === undefined) continue;
    for (const part of parseTemplate(text.slice(consumed, index))) parts.push(part);
    parts.push(value);
    consumed = index + (escaped ? 3 : 2);
  }
  return parts.concat(parseTemplate(text.slice(consumed)));
}

const FENCE = /^[\s>]*((?:[-*+]|\d{1,9}[.)])\s+)?(`{3,}|~{3,})(.*)/;
const STARTS_BLOCK = /^[\s>]*(?:$|#|(?:[-*+]|\d{1,9}[.)])\s)/;

/** Where each paragraph outside code fences starts and ends. A code span may wrap, but not past one. */
function findParagraphs(text: string): { start: number; end: number }[] {
  const paragraphs: { start: number; end: number }[] = [];
  let fence: string | undefined;
  for (const { 0: line, index: start } of text.matchAll(/^.*$/gm)) {
    const [, bullet, marks = '', rest = ''] = FENCE.exec(line) ?? [];
    const [last, end] = [paragraphs.at(-1), start + line.length];
    if (fence) {
      if (!bullet && marks.startsWith(fence) && !rest.trim()) fence = undefined;
    } else if (marks && !(marks.startsWith('`') && rest.includes('`'))) fence = marks;
    else if (last?.end === start - 1 && !STARTS_BLOCK.test(line)) last.end = end;
    else paragraphs.push({ start, end });
  }
  return paragraphs;
}

function* findPositionalMarks(text: string) {
  for (const { start, end } of findParagraphs(text))
    for (const mark of findMarksOutsideSpans(text.slice(start, end))) yield { ...mark, index: start + mark.index };
}

/** A code span runs from some backticks to the next run of just as many. */
function* findMarksOutsideSpans(paragraph: string) {
  const tokens = [...paragraph.matchAll(/`+|(\\?)\$([1-9])(?!\d)/g)];
  const lastOf = new Map(tokens.map(({ 0: token, index }) => [token, index]));
  let span: string | undefined;
  for (const { 0: token, 1: backslash, 2: digit, index } of tokens) {
    if (span) span = token === span ? undefined : span;
    else if (digit) yield { index, digit, escaped: backslash !== '' };
    else if (lastOf.get(token) !== index) span = token;
  }
}
