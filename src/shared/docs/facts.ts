// What is measured from a repository. Paths are relative to the project, with `/`.

export interface Place {
  file: string;
  line: number;
}

export interface Warning {
  file: string;
  problem: string;
}

export interface EntryPoint {
  kind: 'bin' | 'module';
  name: string;
  file: string;
}

export interface Export extends Place {
  name: string;
  kind: 'function' | 'class' | 'type' | 'value';
  signature: string;
  doc: string | null;
}

export interface Component extends Place {
  name: string;
  props: string[];
  usage_count: number;
}

export interface Endpoint extends Place {
  method: string;
  path: string;
  framework: string;
  function: string | null;
  documented: boolean;
}

export interface Column {
  name: string;
  type: string;
  nullable: boolean;
  primary_key: boolean;
}

export interface Relationship {
  name: string;
  related_table: string;
}

export interface Schema extends Place {
  name: string;
  type: 'table' | 'collection';
  orm: string;
  columns: Column[];
  relationships: Relationship[];
}

export interface Facts {
  name: string;
  version: string | null;
  description: string | null;
  license: string | null;
  package_manager: string | null;
  packages: { name: string; path: string }[];
  scripts: { name: string; command: string }[];
  entry_points: EntryPoint[];
  exports: Export[];
  env: { name: string; files: string[] }[];
  components: Component[];
  endpoints: Endpoint[];
  schemas: Schema[];
  layout: { path: string; files: number }[];
  languages: Record<string, number>;
  warnings: Warning[];
}
