// Stores the bytecode of each bundle in a folder, for bin/code-cache.cjs to load.
// It runs as a process of its own, because it changes a flag of V8.
import fs from 'node:fs';
import path from 'node:path';
import v8 from 'node:v8';
import { cacheFileOf, compile } from '../bin/code-cache.cjs';

const [folder] = process.argv.slice(2);

for (const name of fs.readdirSync(folder).filter((file) => file.endsWith('.cjs'))) {
  const file = path.join(folder, name);
  // `import()` works only in code that Node's own loader has compiled.
  if (/(?<![\w.$])import\(/.test(fs.readFileSync(file, 'utf8'))) continue;
  // V8 would leave each function until its first call. It refuses a cache that was written under other flags.
  v8.setFlagsFromString('--no-lazy');
  const script = compile(file);
  v8.setFlagsFromString('--lazy');
  fs.mkdirSync(path.dirname(cacheFileOf(file)), { recursive: true });
  fs.writeFileSync(cacheFileOf(file), script.createCachedData());
}
