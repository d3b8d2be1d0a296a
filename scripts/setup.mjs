// Lets `npm start` and `npm test` work in a fresh clone: installs and builds what is missing or out of date.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { BUILD_STAMP, npm, root } from './npm.mjs';

const OLD_SQLITE = 'better-sqlite3-node20';

const changedAt = (name) => fs.statSync(path.resolve(root, name), { throwIfNoEntry: false })?.mtimeMs ?? 0;
const withAllBelow = (folder) => [
  folder,
  ...fs.readdirSync(path.join(root, folder), { recursive: true }).map((name) => path.join(folder, name)),
];

// Only before N-API 10 (Node 22.14) does anything have to be compiled.
const needsOldSqlite = Number(process.versions.napi) < 10;
const lacksOldSqlite = needsOldSqlite && !changedAt(`node_modules/${OLD_SQLITE}`);
if (lacksOldSqlite || changedAt('node_modules/.package-lock.json') < changedAt('package-lock.json'))
  npm('ci', '--ignore-scripts');

const opensOldSqlite = () =>
  spawnSync(process.execPath, ['-e', `new (require('${OLD_SQLITE}'))(':memory:')`], { cwd: root }).status === 0;
if (needsOldSqlite && !opensOldSqlite()) {
  console.log('Compiling SQLite, which takes about a minute. Node 22.14 or later needs no compiler.');
  // Less optimisation halves the wait, and SQLite is a small part of any call's time.
  process.env.CFLAGS ??= '-O1';
  process.env.JOBS ??= 'max';
  npm('rebuild', OLD_SQLITE);
}

const configs = fs.readdirSync(root).filter((name) => /\.(json|ts)$/.test(name));
const sources = [...configs, ...['bin', 'resources', 'scripts', 'src'].flatMap(withAllBelow)];
// The build stores bytecode for the Node that runs it.
const wanted = `${process.version} ${Math.max(...sources.map(changedAt))}`;
if (!changedAt('out') || !changedAt(BUILD_STAMP) || fs.readFileSync(BUILD_STAMP, 'utf8') !== wanted) {
  npm('run', '--silent', 'build');
  fs.writeFileSync(BUILD_STAMP, wanted);
}
