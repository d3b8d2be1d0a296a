import fs from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { createFileSetFilter, listFiles } from '../../src/main/docs/repository/file-set.ts';
import { openProject } from './support.ts';

const listPaths = (root: string) => listFiles(root, () => {}).map(({ path }) => path);

test('builds are left out only at the root or beside a manifest, and links always', () => {
  const kept = ['a/build/x.ts', 'a/coderef/x.ts', 'p/go.mod', '\uFFFD.ts', '🪜.ts'];
  const out = ['dist/x.js', 'p/vendor/x.go', 'a/node_modules/x.js', 'a/.venv/x.py', 'coderef/x.md', 'a/.git'];
  const { repo } = openProject(Object.fromEntries([...kept, ...out].map((file) => [file, ''])));
  fs.symlinkSync('a', repo.path('folder-link'));
  fs.symlinkSync('p/go.mod', repo.path('file-link'));
  expect(listPaths(repo.root)).toEqual(kept);
});

test('.gitignore files mean what they mean to git', () => {
  const folders = ['', 'a/', 'a/b/', 'B/', '[x]/', '[x]/a/'];
  const files = folders.flatMap((folder) => ['x.ts', 'y.log', 'Y.LOG', '#z'].map((name) => folder + name));
  const { repo, git } = openProject(Object.fromEntries(files.map((file) => [file, ''])));
  git('init');
  const pattern = fc.constantFrom(
    ...'* *.log x.ts /x.ts a a/ /a b/ a/b a/* **/b a/** */x.ts ?.ts \\#z #z B/'.split(' '),
  );
  const line = fc
    .tuple(fc.constantFrom('', '', '!'), pattern, fc.constantFrom('\n', '\r\n', ' \n'))
    .map((parts) => parts.join(''));
  const ignoreFiles = fc.array(fc.array(line, { maxLength: 3 }), {
    minLength: folders.length,
    maxLength: folders.length,
  });
  fc.assert(
    fc.property(ignoreFiles, (texts) => {
      repo.write(Object.fromEntries(folders.map((folder, index) => [`${folder}.gitignore`, texts[index]!.join('')])));
      const expected = git('-c', 'core.ignoreCase=false', 'ls-files', '-z', '--others', '--exclude-standard')
        .split('\0')
        .slice(0, -1);
      expect(listPaths(repo.root)).toEqual(expected);
      expect(files.filter(createFileSetFilter(repo.root))).toEqual(files.filter((file) => expected.includes(file)));
    }),
  );
});
