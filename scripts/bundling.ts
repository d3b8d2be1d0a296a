import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import type { Plugin } from 'vite';

const inProject = (file: string) => fileURLToPath(new URL(`../${file}`, import.meta.url));

/** For every bundle of the main process. */
export const alias = {
  // These two files say why.
  cosmiconfig: inProject('src/main/workflows/store/postgres/no-config-files.ts'),
  '../validation/ajv-provider.js': inProject('src/main/mcp/no-schema-validator.ts'),
  // The same parser as ES modules, which load faster. Its build for Node also prints to stdout if LOG_TOKENS is set.
  yaml: inProject('node_modules/yaml/browser/index.js'),
};

/** Each bundle carries the notices of the packages that are in it. */
export const license = { fileName: 'THIRD-PARTY-LICENSES.md' };

/** Stores the bytecode of CommonJS bundles beside them, whenever they are written. */
export const codeCache: Plugin = {
  name: 'code-cache',
  writeBundle({ dir = '' }) {
    execFileSync(process.execPath, [inProject('scripts/write-code-cache.mjs'), dir]);
  },
};
