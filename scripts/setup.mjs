// Lets `npm start` and `npm test` work in a fresh clone: installs what is missing, then builds.
import fs from 'node:fs';
import path from 'node:path';
import { npm, root } from './npm.mjs';

const changedAt = (name) => fs.statSync(path.join(root, name), { throwIfNoEntry: false })?.mtimeMs ?? 0;

// `npm ci` ends with the `prepare` step, which builds.
if (changedAt('node_modules/.package-lock.json') < changedAt('package-lock.json')) npm('ci');
else npm('run', '--silent', 'build');
