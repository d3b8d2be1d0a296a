import { defineConfig } from 'vite';

const COMMAND = {
  input: { cli: 'src/main/cli/index.ts' },
  // Node's CommonJS loader is much the quicker, and the command pays for loading at every call.
  output: { format: 'cjs', entryFileNames: '[name].cjs', chunkFileNames: '[name]-[hash].cjs' },
} as const;

const MODULES = {
  input: { library: 'src/main/library.ts', 'demo-agent': 'src/main/sample/agent.ts' },
  output: { chunkFileNames: '[name]-[hash].js' },
};

/** What runs on plain Node, bundled: the library and the sample's agent, then with `--mode command` the `tarmac` command. */
export default defineConfig(({ mode }) => ({
  logLevel: 'warn',
  ssr: { noExternal: true },
  build: {
    ssr: true,
    target: 'node20',
    minify: true,
    outDir: mode === 'command' ? 'dist/command' : 'dist',
    rolldownOptions: mode === 'command' ? COMMAND : MODULES,
  },
}));
