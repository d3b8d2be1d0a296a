// What one file of code says, before it is related to any other.
import type { Column, Endpoint, Export, Relationship, Schema } from '../../../shared/docs/facts.ts';

export interface Declaration extends Pick<Export, 'kind' | 'signature' | 'doc' | 'line'> {
  /** The signature with what a caller must know of the body: a type's definition, a class's public members. */
  outline?: string;
}

export interface OwnExport {
  name: string;
  /** For a re-export, the statement itself, which stands in if the other module is not the project's. */
  declaration: Declaration;
  origin?: Origin;
}

/** A name that another module exports. The module as a whole is `default` in CommonJS, and `*` as a namespace. */
export interface Origin {
  from: string;
  name: string;
}

/** A place where a rule of the standards applies, and whether it is kept there. */
export interface StyleCase {
  rule: 'non_standard_button_size' | 'non_standard_button_variant' | 'non_standard_color' | HabitRule;
  line: number;
  value: string;
  /** Absent for the rules that compare `value` with a list. */
  follows?: boolean;
}

export type HabitRule = 'empty_catch' | 'missing_aria_label' | 'inconsistent_navigation';

export interface Model extends Omit<Schema, 'file'> {
  /** What the code calls it, and so what relationships may. */
  model: string;
}

export type TableChange =
  | { op: 'add'; column: Column }
  | { op: 'change'; name: string; to: Partial<Column> }
  | { op: 'drop column'; name: string }
  | { op: 'relate'; relationship: Relationship }
  | { op: 'rename'; to: string }
  | { op: 'drop' };

export interface MigrationStep {
  table: string;
  /** The `auth` of `auth.users`. */
  namespace?: string;
  line: number;
  creates?: 'always' | 'if missing';
  changes: TableChange[];
}

export interface Migration {
  orm: string;
  steps: MigrationStep[];
  /** Alembic orders its files by these. */
  revision?: { id: string; after: string[] };
}

export interface Source {
  /** As written. For Python, `from a import b` gives `a.b`, since `b` may be a module. */
  imports: string[];
  exports: OwnExport[];
  /** The modules of `export * from`. */
  exportsAllOf: string[];
  env: string[];
  components: { name: string; props: string[]; line: number }[];
  /** How often each JSX element is used. */
  elements: [name: string, count: number][];
  /** `framework` is empty where the file does not show it. */
  endpoints: Omit<Endpoint, 'file'>[];
  models: Model[];
  migration?: Migration;
  cases: StyleCase[];
  /** Counts of constructs, such as `async` and `useState`. */
  habits: Record<string, number>;
}

export const emptySource = (): Source => ({
  imports: [],
  exports: [],
  exportsAllOf: [],
  env: [],
  components: [],
  elements: [],
  endpoints: [],
  models: [],
  cases: [],
  habits: {},
});

export const HTTP_METHODS = new Set(['get', 'post', 'put', 'patch', 'delete', 'head', 'options']);

/** The first paragraph of a doc comment, on one line. It ends at a blank line or a tag. */
export function firstParagraph(lines: string[]): string | null {
  const trimmed = lines.map((line) => line.trim());
  const text = trimmed.slice(Math.max(0, trimmed.findIndex(Boolean)));
  const end = text.findIndex((line) => !line || /^(@|:(param|returns?|raises?|type)\b|>>>)/.test(line));
  return text.slice(0, end < 0 ? undefined : end).join(' ') || null;
}

/** A comment with `tarmac-ignore` silences its own lines and the next. */
export function unsilenced(cases: StyleCase[], comments: { text: string; line: number }[]): StyleCase[] {
  const silenced = new Set(
    comments
      .filter(({ text }) => text.includes('tarmac-ignore'))
      .flatMap(({ text, line }) => Array.from({ length: text.split('\n').length + 1 }, (_, index) => line + index)),
  );
  return cases.filter(({ line }) => !silenced.has(line));
}

export const HEX_COLOR = '#(?:[\\da-f]{8}|[\\da-f]{6}|[\\da-f]{3,4})(?![\\w-])';
