// Copies of Tarmac's own source as the packages of a monorepo. None is a test, so every file is parsed.
import fs from 'node:fs';
import path from 'node:path';

const SOURCE = path.resolve(import.meta.dirname, '../src');

/** Fills `root` with that many files, and returns their size in bytes. */
export function makeRepository(root, files) {
  const sources = fs.readdirSync(SOURCE, { recursive: true }).filter((file) => /(?<!\.test)\.(tsx?|css)$/.test(file));
  let bytes = 0;
  for (let count = 0; count < files; count++) {
    const [copy, file] = [Math.floor(count / sources.length), sources[count % sources.length]];
    const target = path.join(root, `package-${copy}`, 'src', file);
    fs.cpSync(path.join(SOURCE, file), target);
    fs.writeFileSync(path.join(root, `package-${copy}`, 'package.json'), JSON.stringify({ name: `package-${copy}` }));
    bytes += fs.statSync(target).size;
  }
  return bytes;
}
