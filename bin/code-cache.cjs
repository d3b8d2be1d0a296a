// Loads the command's bundles with the bytecode that the build stored beside them. Compiling them is a third of the
// command's start-up, and Node 20 has no cache of its own.
const fs = require('node:fs');
const Module = require('node:module');
const path = require('node:path');
const vm = require('node:vm');

/** Named for the exact Node that wrote it, so that no other ever reads it. Each build empties the folder above. */
const cacheFileOf = (file) =>
  path.join(
    path.dirname(file),
    `code-cache-${process.version}-${process.platform}-${process.arch}`,
    path.basename(file),
  );

/** V8 compiles the source as usual if `cachedData` does not fit it. */
const compile = (filename, cachedData) =>
  new vm.Script(Module.wrap(fs.readFileSync(filename, 'utf8')), { filename, cachedData });

/** `require`, for the absolute path of a bundle. */
function load(file) {
  if (require.cache[file]) return require.cache[file].exports;
  const cacheFile = cacheFileOf(file);
  if (!fs.existsSync(cacheFile)) return require(file);
  const folder = path.dirname(file);
  const bundle = new Module(file);
  const requireFrom = (name) => (name.startsWith('./') ? load(path.join(folder, name)) : require(name));
  require.cache[file] = bundle;
  compile(file, fs.readFileSync(cacheFile)).runInThisContext()(bundle.exports, requireFrom, bundle, file, folder);
  bundle.loaded = true;
  return bundle.exports;
}

module.exports = { cacheFileOf, compile, load };
