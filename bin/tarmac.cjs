#!/usr/bin/env node
require('node:module').enableCompileCache?.();
require('../dist/command/cli.cjs');
