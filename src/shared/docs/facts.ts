// What is measured from a repository. Paths are relative to the project, with `/`.

export interface SourceLocation {
  file: string;
  line: number;
}

export interface FileWarning {
  file: string;
  problem: string;
}

export interface EntryPoint {
  kind: 'bin' | 'module';
  name: string;
  file: string;
}

export interface ExportedSymbol extends SourceLocation {
  name: string;
  kind: 'function' | 'class' | 'type' | 'value';
  signature: string;
  doc: string | null;
}

export interface UiComponent extends SourceLocation {
  name: string;
  props: string[];
  usage_count: number;
}

export interface Endpoint extends SourceLocation {
  method: string;
  path: string;
  framework: string;
  function: string | null;
  documented: boolean;
}

export interface TableColumn {
  name: string;
  type: string;
  nullable: boolean;
  primary_key: boolean;
}

export interface TableRelationship {
  name: string;
  related_table: string;
}

export interface TableSchema extends SourceLocation {
  name: string;
  type: 'table' | 'collection';
  orm: string;
  columns: TableColumn[];
  relationships: TableRelationship[];
}

export interface RepositoryFacts {
  name: string;
  version: string | null;
  description: string | null;
  license: string | null;
  package_manager: string | null;
  packages: { name: string; path: string }[];
  scripts: { name: string; command: string }[];
  entry_points: EntryPoint[];
  exports: ExportedSymbol[];
  env: { name: string; files: string[] }[];
  components: UiComponent[];
  endpoints: Endpoint[];
  schemas: TableSchema[];
  layout: { path: string; files: number }[];
  languages: Record<string, number>;
  warnings: FileWarning[];
}
