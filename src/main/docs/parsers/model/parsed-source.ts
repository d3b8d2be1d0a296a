// What the parsers extract from one file of code, before imports are resolved.
import type {
  Endpoint,
  ExportedSymbol,
  TableColumn,
  TableRelationship,
  TableSchema,
} from '../../../../shared/docs/facts.ts';

export interface ParsedDeclaration extends Pick<ExportedSymbol, 'kind' | 'signature' | 'doc' | 'line'> {
  /** The signature with what a caller must know of the body: a type's definition, a class's public members. */
  outline?: string;
}

export interface ParsedExport {
  name: string;
  /** For a re-export, the export statement. It is shown if the other module is outside the project. */
  declaration: ParsedDeclaration;
  origin?: ImportOrigin;
}

/** A name that another module exports. The module as a whole is `default` in CommonJS, and `*` as a namespace. */
export interface ImportOrigin {
  from: string;
  name: string;
}

/** A place where a style rule applies, and whether the code follows it there. */
export interface StyleCase {
  rule: 'non_standard_button_size' | 'non_standard_button_variant' | 'non_standard_color' | PassFailRule;
  line: number;
  value: string;
  /** Absent for the rules that compare `value` with a list. */
  isFollowed?: boolean;
}

export type PassFailRule = 'empty_catch' | 'missing_aria_label' | 'inconsistent_navigation';

export interface OrmModel extends Omit<TableSchema, 'file'> {
  /** The name of the model in code, which relationships may use instead of the table's. */
  model: string;
}

export type TableChange =
  | { op: 'add'; column: TableColumn }
  | { op: 'change'; name: string; to: Partial<TableColumn> }
  | { op: 'drop column'; name: string }
  | { op: 'relate'; relationship: TableRelationship }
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

export interface SchemaMigration {
  orm: string;
  steps: MigrationStep[];
  /** Alembic orders its files by these. */
  revision?: { id: string; after: string[] };
}

export interface ParsedSource {
  /** As written. For Python, `from a import b` gives `a.b`, since `b` may be a module. */
  imports: string[];
  exports: ParsedExport[];
  /** The modules of `export * from`. */
  starExports: string[];
  env: string[];
  components: { name: string; props: string[]; line: number }[];
  /** How often each JSX element is used. */
  elements: [name: string, count: number][];
  /** `framework` is empty where the file does not show it. */
  endpoints: Omit<Endpoint, 'file'>[];
  models: OrmModel[];
  migration?: SchemaMigration;
  styleCases: StyleCase[];
  /** Counts of constructs, such as `async` and `useState`. */
  constructCounts: Record<string, number>;
}

export const createEmptySource = (): ParsedSource => ({
  imports: [],
  exports: [],
  starExports: [],
  env: [],
  components: [],
  elements: [],
  endpoints: [],
  models: [],
  styleCases: [],
  constructCounts: {},
});

export const HTTP_METHODS = new Set(['get', 'post', 'put', 'patch', 'delete', 'head', 'options']);

/** The first paragraph of a doc comment, on one line. It ends at a blank line or a tag. */
export function getFirstParagraph(lines: string[]): string | null {
  const trimmed = lines.map((line) => line.trim());
  const text = trimmed.slice(Math.max(0, trimmed.findIndex(Boolean)));
  const end = text.findIndex((line) => !line || /^(@|:(param|returns?|raises?|type)\b|>>>)/.test(line));
  return text.slice(0, end < 0 ? undefined : end).join(' ') || null;
}

/** A comment with `tarmac-ignore` silences its own lines and the next. */
export function dropIgnoredCases(cases: StyleCase[], comments: { text: string; line: number }[]): StyleCase[] {
  const ignoredLines = new Set(
    comments
      .filter(({ text }) => text.includes('tarmac-ignore'))
      .flatMap(({ text, line }) => Array.from({ length: text.split('\n').length + 1 }, (_, index) => line + index)),
  );
  return cases.filter(({ line }) => !ignoredLines.has(line));
}

export const HEX_COLOR = '#(?:[\\da-f]{8}|[\\da-f]{6}|[\\da-f]{3,4})(?![\\w-])';
