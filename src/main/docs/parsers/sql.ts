// Parses CREATE, ALTER and DROP TABLE, as PostgreSQL, MySQL and SQLite write them. Other statements are skipped.

import { ParseError } from '../formats/parse-error.ts';
import { createLineFinder } from '../text/line-finder.ts';
import type { MigrationStep, SchemaMigration, TableChange } from './model/parsed-source.ts';

interface Token {
  text: string;
  /** In capitals, for a word that is not quoted. */
  word?: string;
  start: number;
  end: number;
  /** For a pair of brackets, what they hold. */
  inner?: Token[];
}

// What pg_dump puts between `FROM stdin;` and `\.` is rows, whose quotes and brackets mean nothing.
const TOKENS =
  /(?<=FROM stdin;)\n[\s\S]*?(?:(?<=\n)\\\.|$)|--.*|\/\*[\s\S]*?(?:\*\/|$)|(?<![\w$])\$(\w*)\$[\s\S]*?(?:\$\1\$|$)|'[^']*'|"[^"]*"|`[^`]*`|\[[\p{L}_][^\][\n]*\]|([\p{L}\p{N}_$]+)|\S/gu;
// MySQL may escape a quote with a backslash. Elsewhere a backslash is itself, and may end a string.
const MYSQL_TOKENS = new RegExp(TOKENS.source.replace("'[^']*'", "'[^'\\\\]*(?:\\\\[^][^'\\\\]*)*'?|#.*"), 'gu');
const ROLLBACK_MARK = /^--\s*(?:\+goose down|\+migrate down|migrate:down)\b/i;

function tokenize(text: string, lineAt: (offset: number) => number): Token[] {
  const top: Token[] = [];
  const open: Token[] = [];
  const isMysql = /\bENGINE\s*=|\bAUTO_INCREMENT\b|\bTABLE `/i.test(text.replace(/--.*/g, ''));
  for (const { 0: found, 2: word, index: start } of text.matchAll(isMysql ? MYSQL_TOKENS : TOKENS)) {
    if (ROLLBACK_MARK.test(found)) break;
    if (/^(\n|--|\/\*)/.test(found) || (isMysql && found.startsWith('#'))) continue;
    const token: Token = { text: found, word: word?.toUpperCase(), start, end: start + found.length };
    const closed = found === ')' && open.pop();
    if (closed) closed.end = token.end;
    else (open.at(-1)?.inner ?? top).push(token);
    if (found === '(') open.push(Object.assign(token, { inner: [] }));
  }
  if (open[0]) throw new ParseError(lineAt(open[0].start));
  return top;
}

function splitTokens(tokens: Token[], separator: string): Token[][] {
  const parts: Token[][] = [[]];
  for (const token of tokens) {
    if (token.text === separator) parts.push([]);
    else parts.at(-1)?.push(token);
  }
  return parts.filter(({ length }) => length > 0);
}

class TokenCursor {
  private position = 0;
  constructor(private readonly tokens: Token[]) {}

  get rest(): Token[] {
    return this.tokens.slice(this.position);
  }

  /** Consumes the first of `phrases` that matches at the cursor, and returns whether one did. */
  take(...phrases: string[]): boolean {
    const found = phrases
      .map((phrase) => phrase.split(' '))
      .find((words) => words.every((word, index) => this.tokens[this.position + index]?.word === word));
    this.position += found?.length ?? 0;
    return found !== undefined;
  }

  /** Skips ahead to `phrase` and consumes it. Returns whether it was found. */
  seek(phrase: string): boolean {
    for (; this.position < this.tokens.length; this.position++) if (this.take(phrase)) return true;
    return false;
  }

  /** Consumes a name, and returns it without its quotes or its schema. */
  takeName(): string {
    while (this.tokens[this.position + 1]?.text === '.') this.position += 2;
    const { text = '', word } = this.tokens[this.position++] ?? {};
    return word ? text : text.slice(1, -1);
  }

  takeTable(): Pick<MigrationStep, 'table' | 'namespace'> {
    const start = this.position;
    const table = this.takeName();
    const qualifier = this.tokens.slice(start, this.position).at(-3);
    return { table, namespace: qualifier && new TokenCursor([qualifier]).takeName() };
  }

  /** The names in the next pair of brackets. */
  listNames(): string[] {
    return splitTokens(this.rest.find(({ inner }) => inner)?.inner ?? [], ',').map((part) =>
      new TokenCursor(part).takeName(),
    );
  }
}

const AFTER_TYPE =
  /^(NOT|NULL|PRIMARY|REFERENCES|DEFAULT|UNIQUE|CHECK|CONSTRAINT|GENERATED|AS|COLLATE|COMMENT|AUTO_?INCREMENT|IDENTITY|ON|USING|FIRST|AFTER)$/;

function parseType(tokens: Token[]): string {
  const end = tokens.findIndex(({ word }, index) => AFTER_TYPE.test(word ?? '') || tokens[index + 1]?.word === 'SET');
  const joinTokens = (parts: Token[]): string =>
    parts
      .map(
        ({ text, inner, start }, index) =>
          (index > 0 && start > (parts[index - 1]?.end ?? 0) ? ' ' : '') + (inner ? `(${joinTokens(inner)})` : text),
      )
      .join('');
  return joinTokens(tokens.slice(0, end < 0 ? undefined : end));
}

function parseReference(name: string, tokens: Token[]): TableChange[] {
  const cursor = new TokenCursor(tokens);
  return cursor.seek('REFERENCES') ? [{ op: 'relate', relationship: { name, related_table: cursor.takeName() } }] : [];
}

function parseColumn(cursor: TokenCursor) {
  const name = cursor.takeName();
  const has = (phrase: string) => new TokenCursor(cursor.rest).seek(phrase);
  const primary_key = has('PRIMARY KEY');
  return { name, type: parseType(cursor.rest), nullable: !primary_key && !has('NOT NULL'), primary_key };
}

/** A column or a constraint. */
function parseDefinition(cursor: TokenCursor): TableChange[] {
  if (cursor.take('CONSTRAINT')) cursor.takeName();
  if (cursor.take('PRIMARY KEY'))
    return cursor.listNames().map((name) => ({ op: 'change', name, to: { primary_key: true, nullable: false } }));
  if (cursor.take('FOREIGN KEY')) return parseReference(cursor.listNames().join(', '), cursor.rest);
  // `KEY by_name (name)` is an index, and `key varchar(20)` a column.
  const [first, second, third] = cursor.rest;
  const listsColumns = (second?.inner ?? third?.inner)?.[0]?.text.match(/^[\p{L}_"`]/u);
  if (/^(KEY|INDEX)$/.test(first?.word ?? '') && listsColumns) return [];
  if (cursor.take('UNIQUE', 'CHECK', 'EXCLUDE', 'LIKE', 'FULLTEXT', 'SPATIAL')) return [];
  const column = parseColumn(cursor);
  return [{ op: 'add', column }, ...parseReference(column.name, cursor.rest)];
}

function parseAlteration(cursor: TokenCursor): TableChange[] {
  if (cursor.take('ADD COLUMN', 'ADD')) {
    cursor.take('IF NOT EXISTS');
    const [{ inner } = {}] = cursor.rest;
    return inner
      ? splitTokens(inner, ',').flatMap((part) => parseDefinition(new TokenCursor(part)))
      : parseDefinition(cursor);
  }
  if (
    cursor.take(
      ...['CONSTRAINT', 'INDEX', 'KEY', 'PRIMARY', 'FOREIGN', 'CHECK'].flatMap((kind) => [
        `DROP ${kind}`,
        `RENAME ${kind}`,
      ]),
    )
  )
    return [];
  if (cursor.take('DROP COLUMN IF EXISTS', 'DROP COLUMN', 'DROP IF EXISTS', 'DROP'))
    return [{ op: 'drop column', name: cursor.takeName() }];
  if (cursor.take('RENAME TO', 'RENAME AS')) return [{ op: 'rename', to: cursor.takeName() }];
  if (cursor.take('RENAME COLUMN', 'RENAME')) {
    const name = cursor.takeName();
    return [cursor.take('TO') ? { op: 'change', name, to: { name: cursor.takeName() } } : { op: 'rename', to: name }];
  }
  const oldName = cursor.take('CHANGE COLUMN', 'CHANGE') ? cursor.takeName() : undefined;
  if (oldName || cursor.take('MODIFY COLUMN', 'MODIFY')) {
    const { primary_key: _, ...to } = parseColumn(cursor);
    return [{ op: 'change', name: oldName ?? to.name, to }];
  }
  if (!cursor.take('ALTER COLUMN', 'ALTER')) return [];
  const name = cursor.takeName();
  if (cursor.take('SET DATA TYPE', 'TYPE')) return [{ op: 'change', name, to: { type: parseType(cursor.rest) } }];
  const nullable = cursor.take('DROP NOT NULL');
  return nullable || cursor.take('SET NOT NULL') ? [{ op: 'change', name, to: { nullable } }] : [];
}

function parseStatement(cursor: TokenCursor, line: number): MigrationStep[] {
  const parseList = (tokens: Token[], read: (cursor: TokenCursor) => TableChange[]) =>
    splitTokens(tokens, ',').flatMap((part) => read(new TokenCursor(part)));
  if (cursor.take('CREATE TABLE', 'CREATE UNLOGGED TABLE', 'CREATE OR REPLACE TABLE')) {
    const creates = cursor.take('IF NOT EXISTS') ? 'if missing' : 'always';
    return [{ ...cursor.takeTable(), line, creates, changes: parseList(cursor.rest[0]?.inner ?? [], parseDefinition) }];
  }
  if (cursor.take('ALTER TABLE IF EXISTS', 'ALTER TABLE')) {
    cursor.take('ONLY');
    return [{ ...cursor.takeTable(), line, changes: parseList(cursor.rest, parseAlteration) }];
  }
  const dropped = cursor.take('DROP TABLE IF EXISTS', 'DROP TABLE') ? splitTokens(cursor.rest, ',') : [];
  return dropped.map((part) => ({ ...new TokenCursor(part).takeTable(), line, changes: [{ op: 'drop' }] }));
}

export function readSql(text: string): SchemaMigration {
  const lineAt = createLineFinder(text);
  const tokens = tokenize(text, lineAt);
  // A line such as `GO` or `\c shop` has no semicolon.
  const opensStatement = ({ word, start }: Token, index: number) =>
    /^(CREATE|ALTER|DROP)$/.test(word ?? '') &&
    tokens[index + 1]?.word === 'TABLE' &&
    lineAt(tokens[index - 1]?.start ?? 0) < lineAt(start);
  const ended = tokens.flatMap((token, index) =>
    opensStatement(token, index) ? [{ ...token, text: ';' }, token] : token,
  );
  const statements = splitTokens(ended, ';');
  return {
    orm: 'sql',
    steps: statements.flatMap((tokens) => parseStatement(new TokenCursor(tokens), lineAt(tokens[0]?.start ?? 0))),
  };
}
