import react from '@vitejs/plugin-react';
import { defineConfig } from 'electron-vite';
import type { Plugin } from 'vite';
import { alias, license } from './scripts/bundling.ts';
import { CONTENT_SECURITY_POLICY } from './src/shared/contracts/page.ts';

/** The window loads the page from a file, which has no headers to carry the policy. */
const policyTag: Plugin = {
  name: 'content-security-policy',
  apply: 'build',
  transformIndexHtml: () => [
    { tag: 'meta', attrs: { 'http-equiv': 'Content-Security-Policy', content: CONTENT_SECURITY_POLICY } },
  ],
};

export default defineConfig({
  main: {
    resolve: { alias },
    // The app's MCP socket needs every contract at once, while the core asks for them on demand, as a command must.
    // A chunk of their own serves both.
    build: {
      license,
      rolldownOptions: {
        output: { codeSplitting: { groups: [{ name: 'contracts', test: /shared[\\/]operations/ }] } },
      },
    },
  },
  // A sandboxed preload cannot be an ES module.
  preload: { build: { rolldownOptions: { output: { format: 'cjs' } } } },
  renderer: {
    plugins: [react(), policyTag],
    // The policy allows no `data:` URL.
    build: { license, minify: true, assetsInlineLimit: 0, chunkSizeWarningLimit: 2000 },
  },
});
