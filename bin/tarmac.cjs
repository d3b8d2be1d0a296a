#!/usr/bin/env node
require('node:module').enableCompileCache?.();
void import('../dist/cli.js');
