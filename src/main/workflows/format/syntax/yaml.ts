import {
  Composer,
  Document,
  isAlias,
  isCollection,
  isMap,
  isNode,
  isPair,
  isScalar,
  Lexer,
  LineCounter,
  type Node,
  Parser,
} from 'yaml';
import { messageOf, TarmacError } from '../../../../shared/errors.ts';
import { MB } from '../../../../shared/limits.ts';
import { MAX_ALIASES, MAX_EXPANDED_BYTES, MAX_FILE_BYTES, MAX_NESTING } from '../../../../shared/run/limits.ts';

export type YamlPath = readonly PropertyKey[];

export interface YamlFile {
  value: unknown;
  /** `file:line:column` of the value at `path`, or of the nearest one above it. */
  locate(path: YamlPath): string;
}

/** Throws an error that gives file, line and cause. */
export function parseYaml(source: string, file: string, { numbersAsText = false } = {}): YamlFile {
  if (Buffer.byteLength(source) > MAX_FILE_BYTES) {
    throw new TarmacError('too_large', `${file} is over the limit of ${MAX_FILE_BYTES / MB} MB`);
  }
  const lineCounter = new LineCounter();
  const at = (offset = 0) => {
    const { line, col } = lineCounter.linePos(offset);
    return `${file}:${line}:${col}`;
  };
  const fail = (offset: number | undefined, cause: string) => {
    throw new TarmacError('invalid_workflow', `${at(offset)}: ${cause}`);
  };

  // YAML counts a lone CR as a line break, and the library does not.
  const text = source.replace(/\r(?!\n)/g, '\n');
  const composer = new Composer({
    merge: true,
    customTags: (tags) => (numbersAsText ? tags.filter((tag) => !isNumberTag(tag)) : tags),
    // The library's own check for repeated keys takes quadratic time.
    uniqueKeys: false,
    logLevel: 'error',
  });
  const [document = new Document(), second] = withoutStacks(() => {
    const [first, next] = composer.compose(tokenize(text, lineCounter, fail), true, text.length);
    return [first, next];
  });
  const [error] = document.errors;
  for (const [pattern, cause] of error ? PASTE_ERRORS : []) {
    const found = pattern.exec(text);
    if (found) fail(found.index, cause);
  }
  if (error) fail(error.pos[0], error.message);
  if (second) fail(second.range[0], 'a file holds one YAML document, but a second starts here');
  checkShape(document.contents, fail);

  let value: unknown;
  try {
    value = document.toJS({ maxAliasCount: -1 });
  } catch (cause) {
    fail(0, messageOf(cause));
  }

  function locate(path: YamlPath): string {
    const node = document.getIn(path, true);
    return isNode(node) || path.length === 0 ? at((node as Node | undefined)?.range?.[0]) : locate(path.slice(0, -1));
  }
  return { value, locate };
}

type Fail = (offset: number | undefined, cause: string) => never;

/** The library would build all of a deeply nested file before it gave up. */
function* tokenize(text: string, lineCounter: LineCounter, fail: Fail) {
  const parser = new Parser(lineCounter.addNewLine);
  lineCounter.addNewLine(0);
  for (const lexeme of new Lexer().lex(text)) {
    yield* parser.next(lexeme);
    // `checkShape` is exact. This stack also holds the document and a scalar.
    if (parser.stack.length > 2 * MAX_NESTING) fail(parser.stack.at(-1)?.offset, TOO_DEEP);
  }
  yield* parser.end();
}

/** The library makes an Error for each fault of a file, and the stacks of a million would take a gigabyte. */
function withoutStacks<T>(work: () => T): T {
  const { stackTraceLimit } = Error;
  Error.stackTraceLimit = 0;
  try {
    return work();
  } finally {
    Error.stackTraceLimit = stackTraceLimit;
  }
}

/** What copying from a web page or a chat leaves behind. The parser's own words for these point elsewhere. */
const PASTE_ERRORS: [RegExp, string][] = [
  [/^```/m, 'a Markdown code fence is no part of YAML. Remove this line and the one that closes it'],
  [/^[ -]*(?:\w[\w-]*:)?\u00a0/m, 'this line has a no-break space where YAML needs a plain one'],
];

const isNumberTag = (tag: string | { tag: string }) => typeof tag !== 'string' && /:(int|float)$/.test(tag.tag);

const TOO_DEEP = `nested deeper than the limit of ${MAX_NESTING}`;

/** Refuses repeated keys and whatever passes a limit, before any alias is written out. */
function checkShape(root: unknown, fail: Fail): void {
  const anchors = new Map<string, { size: number; height: number }>();
  let aliases = 0;
  /** The depth of the deepest value met since the current collection began. */
  let deepest = 0;

  function measure(node: unknown, depth: number): number {
    if (isPair(node)) return measure(node.key, depth) + measure(node.value, depth);
    if (!isNode(node)) return 0;
    const offset = node.range?.[0];
    if (isAlias(node)) {
      if (++aliases > MAX_ALIASES) fail(offset, `more aliases than the limit of ${MAX_ALIASES}`);
      const { size, height } =
        anchors.get(node.source) ?? fail(offset, `the alias *${node.source} has no finished anchor before it`);
      if (depth + height > MAX_NESTING) fail(offset, TOO_DEEP);
      deepest = Math.max(deepest, depth + height);
      return size;
    }
    if (depth > MAX_NESTING) fail(offset, TOO_DEEP);
    const deepestBefore = deepest;
    deepest = depth;
    if (node.anchor) anchors.delete(node.anchor);
    if (isMap(node)) checkKeys(node.items.map(({ key }) => key));
    const items: unknown[] = isCollection(node) ? node.items : [];
    const own = isScalar(node) ? String(node.source).length + 1 : 2;
    const size = items.reduce<number>((sum, item) => sum + measure(item, depth + 1), own);
    if (size > MAX_EXPANDED_BYTES) fail(offset, `its aliases expand past the limit of ${MAX_EXPANDED_BYTES / MB} MB`);
    if (node.anchor) anchors.set(node.anchor, { size, height: deepest - depth });
    deepest = Math.max(deepest, deepestBefore);
    return size;
  }

  function checkKeys(keys: unknown[]): void {
    const seen = new Set<unknown>();
    for (const key of keys.filter((candidate) => isScalar(candidate))) {
      if (seen.has(key.value)) fail(key.range?.[0], `the key '${key.source}' is repeated`);
      seen.add(key.value);
    }
  }

  measure(root, 0);
}
