import { defineConfig } from 'vite';
import { alias, codeCache, license } from './scripts/bundling.ts';

const COMMAND = {
  input: {
    cli: 'src/main/cli/index.ts',
    reader: 'src/main/docs/reader/program.ts',
    'docs-tools': 'src/main/docs/tool-process/program.ts',
  },
  // tree-sitter's runtime holds two `eval`s, for a kind of grammar that Python's is not.
  checks: { eval: false },
  // Node's CommonJS loader is much the quicker, and the command pays for loading at every call.
  output: { format: 'cjs', entryFileNames: '[name].cjs', chunkFileNames: '[name]-[hash].cjs' },
} as const;

const MODULES = {
  input: { library: 'src/main/library.ts', 'demo-agent': 'src/main/sample/agent.ts' },
  output: { chunkFileNames: '[name]-[hash].js' },
};

/** What runs on plain Node: the library and the sample's agent; with `--mode command`, the command and its child programs. */
export default defineConfig(({ mode }) => ({
  logLevel: 'warn',
  plugins: mode === 'command' ? [codeCache] : [],
  resolve: { alias },
  // oxc-parser finds its native half beside itself.
  ssr: { noExternal: true, external: ['oxc-parser'] },
  build: {
    ssr: true,
    target: 'node20',
    minify: true,
    license,
    outDir: mode === 'command' ? 'dist/command' : 'dist',
    rolldownOptions: mode === 'command' ? COMMAND : MODULES,
  },
}));
