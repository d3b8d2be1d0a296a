#!/usr/bin/env node
// Set by a packaged app's launcher, and by some editors. Inherited, it would turn any Electron app into Node.
delete process.env.ELECTRON_RUN_AS_NODE;
require('node:module').enableCompileCache?.();
require('../dist/command/cli.cjs');
