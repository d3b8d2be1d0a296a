// npm's `prepare` step. An install from a git URL may reach it without the build tools.
import fs from 'node:fs';
import path from 'node:path';
import { npm, root } from './npm.mjs';

if (!fs.existsSync(path.join(root, 'node_modules/vite')))
  npm('ci', '--include=dev', '--ignore-scripts', '--prefix', '.');
npm('run', 'build');
