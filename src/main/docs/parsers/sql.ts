// The statements that shape tables, in what PostgreSQL, MySQL and SQLite have in common. Any other is passed over.
import { lineFinder } from './lines.ts';
import type { Migration, MigrationStep, TableChange } from './source.ts';
import { Unparsable } from './unparsable.ts';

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
  if (open[0]) throw new Unparsable(lineAt(open[0].start));
  return top;
}

function split(tokens: Token[], separator: string): Token[][] {
  const parts: Token[][] = [[]];
  for (const token of tokens) {
    if (token.text === separator) parts.push([]);
    else parts.at(-1)?.push(token);
  }
  return parts.filter(({ length }) => length > 0);
}

class Words {
  private at = 0;
  constructor(private readonly tokens: Token[]) {}

  get rest(): Token[] {
    return this.tokens.slice(this.at);
  }

  /** Moves past the first of the phrases that comes next. */
  take(...phrases: string[]): boolean {
    const found = phrases
      .map((phrase) => phrase.split(' '))
      .find((words) => words.every((word, index) => this.tokens[this.at + index]?.word === word));
    this.at += found?.length ?? 0;
    return found !== undefined;
  }

  /** Moves past a phrase wherever it comes. */
  seek(phrase: string): boolean {
    for (; this.at < this.tokens.length; this.at++) if (this.take(phrase)) return true;
    return false;
  }

  /** Without its quotes or its schema. */
  name(): string {
    while (this.tokens[this.at + 1]?.text === '.') this.at += 2;
    const { text = '', word } = this.tokens[this.at++] ?? {};
    return word ? text : text.slice(1, -1);
  }

  table(): Pick<MigrationStep, 'table' | 'namespace'> {
    const start = this.at;
    const table = this.name();
    const qualifier = this.tokens.slice(start, this.at).at(-3);
    return { table, namespace: qualifier && new Words([qualifier]).name() };
  }

  /** The names in the next pair of brackets. */
  names(): string[] {
    return split(this.rest.find(({ inner }) => inner)?.inner ?? [], ',').map((part) => new Words(part).name());
  }
}

const AFTER_TYPE =
  /^(NOT|NULL|PRIMARY|REFERENCES|DEFAULT|UNIQUE|CHECK|CONSTRAINT|GENERATED|AS|COLLATE|COMMENT|AUTO_?INCREMENT|IDENTITY|ON|USING|FIRST|AFTER)$/;

function typeOf(tokens: Token[]): string {
  const end = tokens.findIndex(({ word }, index) => AFTER_TYPE.test(word ?? '') || tokens[index + 1]?.word === 'SET');
  const spelled = (parts: Token[]): string =>
    parts
      .map(
        ({ text, inner, start }, index) =>
          (index > 0 && start > (parts[index - 1]?.end ?? 0) ? ' ' : '') + (inner ? `(${spelled(inner)})` : text),
      )
      .join('');
  return spelled(tokens.slice(0, end < 0 ? undefined : end));
}

function relation(name: string, tokens: Token[]): TableChange[] {
  const words = new Words(tokens);
  return words.seek('REFERENCES') ? [{ op: 'relate', relationship: { name, related_table: words.name() } }] : [];
}

function columnOf(words: Words) {
  const name = words.name();
  const has = (phrase: string) => new Words(words.rest).seek(phrase);
  const primary_key = has('PRIMARY KEY');
  return { name, type: typeOf(words.rest), nullable: !primary_key && !has('NOT NULL'), primary_key };
}

/** A column or a constraint. */
function definition(words: Words): TableChange[] {
  if (words.take('CONSTRAINT')) words.name();
  if (words.take('PRIMARY KEY'))
    return words.names().map((name) => ({ op: 'change', name, to: { primary_key: true, nullable: false } }));
  if (words.take('FOREIGN KEY')) return relation(words.names().join(', '), words.rest);
  // `KEY by_name (name)` is an index, and `key varchar(20)` a column.
  const [first, second, third] = words.rest;
  const listsColumns = (second?.inner ?? third?.inner)?.[0]?.text.match(/^[\p{L}_"`]/u);
  if (/^(KEY|INDEX)$/.test(first?.word ?? '') && listsColumns) return [];
  if (words.take('UNIQUE', 'CHECK', 'EXCLUDE', 'LIKE', 'FULLTEXT', 'SPATIAL')) return [];
  const column = columnOf(words);
  return [{ op: 'add', column }, ...relation(column.name, words.rest)];
}

function alteration(words: Words): TableChange[] {
  if (words.take('ADD COLUMN', 'ADD')) {
    words.take('IF NOT EXISTS');
    const [{ inner } = {}] = words.rest;
    return inner ? split(inner, ',').flatMap((part) => definition(new Words(part))) : definition(words);
  }
  if (
    words.take(
      ...['CONSTRAINT', 'INDEX', 'KEY', 'PRIMARY', 'FOREIGN', 'CHECK'].flatMap((kind) => [
        `DROP ${kind}`,
        `RENAME ${kind}`,
      ]),
    )
  )
    return [];
  if (words.take('DROP COLUMN IF EXISTS', 'DROP COLUMN', 'DROP IF EXISTS', 'DROP'))
    return [{ op: 'drop column', name: words.name() }];
  if (words.take('RENAME TO', 'RENAME AS')) return [{ op: 'rename', to: words.name() }];
  if (words.take('RENAME COLUMN', 'RENAME')) {
    const name = words.name();
    return [words.take('TO') ? { op: 'change', name, to: { name: words.name() } } : { op: 'rename', to: name }];
  }
  const oldName = words.take('CHANGE COLUMN', 'CHANGE') ? words.name() : undefined;
  if (oldName || words.take('MODIFY COLUMN', 'MODIFY')) {
    const { primary_key: _, ...to } = columnOf(words);
    return [{ op: 'change', name: oldName ?? to.name, to }];
  }
  if (!words.take('ALTER COLUMN', 'ALTER')) return [];
  const name = words.name();
  if (words.take('SET DATA TYPE', 'TYPE')) return [{ op: 'change', name, to: { type: typeOf(words.rest) } }];
  const nullable = words.take('DROP NOT NULL');
  return nullable || words.take('SET NOT NULL') ? [{ op: 'change', name, to: { nullable } }] : [];
}

function stepsOf(words: Words, line: number): MigrationStep[] {
  const each = (tokens: Token[], read: (words: Words) => TableChange[]) =>
    split(tokens, ',').flatMap((part) => read(new Words(part)));
  if (words.take('CREATE TABLE', 'CREATE UNLOGGED TABLE', 'CREATE OR REPLACE TABLE')) {
    const creates = words.take('IF NOT EXISTS') ? 'if missing' : 'always';
    return [{ ...words.table(), line, creates, changes: each(words.rest[0]?.inner ?? [], definition) }];
  }
  if (words.take('ALTER TABLE IF EXISTS', 'ALTER TABLE')) {
    words.take('ONLY');
    return [{ ...words.table(), line, changes: each(words.rest, alteration) }];
  }
  const dropped = words.take('DROP TABLE IF EXISTS', 'DROP TABLE') ? split(words.rest, ',') : [];
  return dropped.map((part) => ({ ...new Words(part).table(), line, changes: [{ op: 'drop' }] }));
}

export function readSql(text: string): Migration {
  const lineAt = lineFinder(text);
  const tokens = tokenize(text, lineAt);
  // A line such as `GO` or `\c shop` has no semicolon.
  const opensStatement = ({ word, start }: Token, index: number) =>
    /^(CREATE|ALTER|DROP)$/.test(word ?? '') &&
    tokens[index + 1]?.word === 'TABLE' &&
    lineAt(tokens[index - 1]?.start ?? 0) < lineAt(start);
  const ended = tokens.flatMap((token, index) =>
    opensStatement(token, index) ? [{ ...token, text: ';' }, token] : token,
  );
  const statements = split(ended, ';');
  return {
    orm: 'sql',
    steps: statements.flatMap((tokens) => stepsOf(new Words(tokens), lineAt(tokens[0]?.start ?? 0))),
  };
}
