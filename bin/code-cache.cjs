// Loads the command's bundles with the bytecode that the build stored beside them. Compiling them is a third of the
// command's start-up, and Node 20 has no cache of its own.
const fs = require('node:fs');
const Module = require('node:module');
const path = require('node:path');
const vm = require('node:vm');

/** Named for the exact Node that wrote it, so that no other ever reads it. */
const cacheFileOf = (file) =>
  path.join(
    path.dirname(file),
    `code-cache-${process.version}-${process.platform}-${process.arch}`,
    path.basename(file),
  );

const compile = (filename, source, cachedData) => new vm.Script(Module.wrap(source), { filename, cachedData });

/**
 * A cache file is the bytecode and then the source that it was made from, since V8 itself compares only the length of
 * the source. Undefined if there is none for the bundle as it is now.
 */
function compileFromCache(file) {
  const cacheFile = cacheFileOf(file);
  if (!fs.existsSync(cacheFile)) return undefined;
  const [cache, source] = [fs.readFileSync(cacheFile), fs.readFileSync(file)];
  if (!cache.subarray(-source.length).equals(source)) return undefined;
  return compile(file, source.toString(), cache.subarray(0, -source.length));
}

/** `require`, for the absolute path of a bundle. */
function load(file) {
  if (require.cache[file]) return require.cache[file].exports;
  const script = compileFromCache(file);
  if (!script) return require(file);
  const folder = path.dirname(file);
  const bundle = new Module(file);
  const requireFrom = (name) => (name.startsWith('./') ? load(path.join(folder, name)) : require(name));
  require.cache[file] = bundle;
  try {
    script.runInThisContext()(bundle.exports, requireFrom, bundle, file, folder);
  } catch (error) {
    delete require.cache[file];
    throw error;
  }
  bundle.loaded = true;
  return bundle.exports;
}

module.exports = { cacheFileOf, compile, compileFromCache, load };
