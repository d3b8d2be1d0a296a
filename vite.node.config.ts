import { defineConfig } from 'vite';

/** The `tarmac` command, the library and the sample's agent, for plain Node. Bundled, because that halves the start-up time. */
export default defineConfig({
  logLevel: 'warn',
  ssr: { noExternal: true },
  build: {
    ssr: true,
    target: 'node20',
    minify: true,
    rolldownOptions: {
      input: { cli: 'src/main/cli/index.ts', library: 'src/main/library.ts', 'demo-agent': 'src/main/sample/agent.ts' },
      output: { chunkFileNames: '[name]-[hash].js' },
    },
  },
});
