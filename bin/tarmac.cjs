#!/usr/bin/env node
// Set by a packaged app's launcher, and by some editors. Inherited, it would turn any Electron app into Node.
delete process.env.ELECTRON_RUN_AS_NODE;
require('node:module').enableCompileCache?.();
require('./code-cache.cjs').load(require.resolve('../dist/command/cli.cjs'));
