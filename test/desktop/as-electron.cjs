// Preloaded into Node, this makes it differ from plain Node as Electron does: its version, its path and its `fs`.
const fs = require('node:fs');
const Module = require('node:module');
const path = require('node:path');

process.versions.electron = '45.8.2';
process.execPath = process.env.STAND_IN;
process.execArgv = [];
delete process.env.STAND_IN;

const realpathSync = Object.assign((...args) => original.realpathSync.native(...args), {
  native: fs.realpathSync.native,
});
const original = { ...fs, realpathSync, promises: { ...fs.promises } };
const load = Module._load;
Module._load = (request, ...rest) => (request === 'original-fs' ? original : load(request, ...rest));

const isArchive = (file) =>
  String(file).endsWith('.asar') && original.statSync(file, { throwIfNoEntry: false })?.isFile();
const holdsArchive = (file) =>
  isArchive(file) ||
  (original.lstatSync(file, { throwIfNoEntry: false })?.isDirectory() &&
    fs.readdirSync(file).some((name) => holdsArchive(path.join(file, name))));

/** Electron takes such a file for a folder, and throws like this if it cannot read it as one. */
function failOn(meets, owner, ...names) {
  for (const name of names) {
    const real = owner[name];
    owner[name] = (file, ...rest) => {
      if (meets(file)) throw new Error(`Invalid package ${file}`);
      return real(file, ...rest);
    };
  }
}
failOn(isArchive, fs, 'statSync', 'lstatSync', 'readFileSync', 'openSync');
failOn(isArchive, fs.realpathSync, 'native');
failOn(holdsArchive, fs, 'rmSync', 'cpSync');
failOn(holdsArchive, fs.promises, 'rm', 'cp');
