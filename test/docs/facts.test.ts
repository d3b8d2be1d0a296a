import { expect, test } from 'vitest';
import { json, lines, openProject, pluck } from './support.ts';

const collectFacts = (files: Record<string, string>) => openProject(files).facts();

test('exports are followed through every kind of re-export, to their declarations', async () => {
  const { exports } = await collectFacts({
    'package.json': json({
      name: 'shed',
      exports: { '.': { types: './dist/index.d.ts', import: './dist/esm/index.mjs' } },
    }),
    'tsconfig.json': '{ // aliases\n "compilerOptions": { "paths": { "@/*": ["./src/*"] } }, }',
    'src/index.ts': lines(
      "export * from './a.js';",
      "export * as all from './a';",
      "export { default as Shed, own as renamed } from '@/b';",
      "export { z } from 'zod';",
      "import { late } from './b'; export { late };",
    ),
    'src/a.ts': lines(
      "export * from './index';",
      '/**\n * Lends a tool,\n * for a while.\n *\n * More.\n */',
      'export function lend(id: string): void;',
      'export function lend(id: number): void;',
      'export function lend(id: unknown) {}',
      'export const due = async (days = 7): Promise<Date> => new Date(), limit: number = 2;',
      'export default 1;',
    ),
    'src/b.ts': lines(
      '@sealed',
      'export default class Shed<T> extends Base {}',
      'export enum own { A }',
      'export type late = 1;',
      'export const unlisted = 1;',
    ),
  });
  expect(pluck(exports, 'name', 'kind', 'file', 'line', 'signature')).toEqual([
    'lend function src/a.ts 8 function lend(id: string): void\nfunction lend(id: number): void',
    'due function src/a.ts 11 const due = async (days = 7): Promise<Date>',
    'limit value src/a.ts 11 const limit: number',
    'Shed class src/b.ts 2 class Shed<T> extends Base',
    'renamed type src/b.ts 3 enum own',
    'late type src/b.ts 4 type late',
    "all value src/index.ts 2 export * as all from './a'",
    "z value src/index.ts 4 export { z } from 'zod'",
  ]);
  expect(pluck(exports, 'doc').filter(Boolean)).toEqual(['Lends a tool, for a while.']);
});

test('CommonJS exports count, and with no entry point every export does', async () => {
  const { exports } = await collectFacts({
    'a.js': lines(
      'if (off) return;',
      'function one(x) {}',
      "module.exports = { one, two(y) {}, three: 3, four: require('./b').four };",
    ),
    'b.cjs': lines('exports.four = exports.five = void 0;', '/** Four. */', 'exports.four = (z) => z;'),
    'c.js': 'exports = module.exports = class Ladder {};',
  });
  expect(pluck(exports, 'name', 'kind', 'file', 'signature')).toEqual([
    'one function a.js function one(x)',
    'three value a.js three',
    'two function a.js two(y)',
    'four function b.cjs exports.four = (z)',
    'default class c.js exports = module.exports = class Ladder',
  ]);
});

test('entry points are named as they are imported, in every package but those of tests', async () => {
  const facts = await collectFacts({
    'package.json': json({ name: 'root', private: true }),
    'yarn.lock': '',
    'p/package.json': json({
      name: '@shed/ui',
      bin: 'out/run.js',
      exports: {
        './icons/*': './dist/icons/*.js',
        './icons/private/*': null,
        './gone': './dist/gone.js',
        './package.json': './package.json',
      },
    }),
    'p/src/tools/run.ts': '',
    'p/src/icons/saw.tsx': '',
    'p/src/icons/private/x.ts': '',
    'rust/Cargo.toml': '[package]\nname = "crate"',
    'test/fixtures/package.json': json({ name: 'fixture', main: 'x.js' }),
  });
  expect([facts.package_manager, pluck(facts.packages, 'name', 'path')]).toEqual([
    'yarn',
    ['root .', '@shed/ui p', 'crate rust'],
  ]);
  expect(pluck(facts.entry_points, 'kind', 'name', 'file')).toEqual([
    'module @shed/ui/gone p/dist/gone.js',
    'module @shed/ui/icons/saw p/src/icons/saw.tsx',
    'bin ui p/src/tools/run.ts',
  ]);
});

test.for([
  [
    'Cargo.toml',
    '[package]\nname = "a"\nversion.workspace = true\n[workspace.package]\nversion = "2.0.0"',
    'a 2.0.0 cargo',
  ],
  ['composer.json', '{"name": "v/a", "version": "2.0.0"}', 'v/a 2.0.0 composer'],
  ['go.mod', '// module no\nmodule example.org/a\n', 'example.org/a  go'],
  ['pyproject.toml', '\uFEFF[tool.poetry]\r\nname = "a"\r\nversion = "2.0.0"\r\n', 'a 2.0.0 pip'],
])('%s names a project', async ([file, text, expected]) => {
  expect(pluck([await collectFacts({ [file!]: text! })], 'name', 'version', 'package_manager')).toEqual([expected]);
});

test('a variable counts where it is read, and nowhere else', async () => {
  const { env } = await collectFacts({
    'a.ts': lines(
      "import { env } from 'node:process';",
      "use(process.env.A, process.env['B'], import.meta.env?.C, env.D, (process.env as Env).E, process.env[name]);",
      'const { F, G: renamed = 1, ...rest } = process.env;',
      "process.env.SET = '1'; delete process.env.GONE; process.env.hasOwnProperty('x'); other.env.NO;",
    ),
    'b.py': lines(
      'import os as system',
      'from os import environ, getenv',
      'x = system.environ["H"], environ.get("I"), getenv(key="J"), "K" in environ, getenv(f"{x}_NO")',
      'environ["SET"] = "os.getenv(\'NO\')"',
    ),
    '.env.example': 'export L=1\n# NO=1\nM="first\nNO=second"\nA=\n',
    '.env': 'NO=1',
    'tests/helper.ts': 'process.env.NO',
  });
  expect(pluck(env, 'name').join('')).toBe('ABCDEFGHIJKLM');
  expect(env[0].files).toEqual(['.env.example', 'a.ts']);
});

test('a component is a capitalised function that itself returns JSX', async () => {
  const { components } = await collectFacts({
    'a.jsx': lines(
      'export const Row = memo(forwardRef(({ loan, on: handle, size = 1, ...rest }, ref) => <li />));',
      'function List(props) { const { loans } = props; if (!loans) return null; return loans.map((l) => <Row key={l} />); }',
      'export default function Page() { const body = <><List /><Row /></>; return ready ? body : null; }',
      'const Icon = <svg />, helper = () => <p />;',
      'function Factory() { return () => <p />; }',
    ),
    'a.test.jsx': '<Row />',
  });
  expect(pluck(components, 'name', 'props', 'usage_count', 'line')).toEqual([
    'Row loan,on,size 2 1',
    'List loans 1 2',
    'Page  0 3',
  ]);
});

test("Python's exports are limited by __all__", async () => {
  const { exports } = await collectFacts({
    'a.py': lines(
      '__all__ = ["Shed"]',
      '__all__ += ("_odd",)',
      '@dataclass',
      'class Shed(Base):',
      "    '''Holds 🪜.\n\n    More.'''",
      'def unlisted(): pass',
      'async def _odd(a: dict = {"k": 1}) -> int: pass',
      'def late(): pass',
      '__all__.append("late")',
    ),
  });
  expect(pluck(exports, 'kind', 'signature', 'doc', 'line')).toEqual([
    'class class Shed(Base) Holds 🪜. 4',
    'function async def _odd(a: dict = {"k": 1}) -> int  9',
    'function def late()  10',
  ]);
});

test('a long list is cut in the result, and whole in the file', async () => {
  const { call, stored } = openProject({
    'a.ts': Array.from({ length: 130 }, (_, n) => `export const v${n} = 1;`).join('\n'),
  });
  const { facts } = await call('analyze_project_for_planning', { feature_name: 'f' });
  expect([facts.exports.length, facts.truncated]).toEqual([100, { exports: 130 }]);
  expect(stored('coderef/working/f/analysis.json').facts.exports).toHaveLength(130);
});

test('each call sees the disk as it is, even after an edit of the same size in the same instant', async () => {
  const { repo, facts } = openProject();
  for (const name of ['a', 'b', 'a']) {
    repo.write({ 'x.ts': `export const ${name} = 1;` });
    expect(pluck((await facts()).exports, 'name')).toEqual([name]);
  }
});

test('a BOM and CRLF change no fact', async () => {
  const files = {
    'package.json': '{\n"name": "shed"\n}',
    'a.ts': lines('/** One\n * two. */', 'export function f(', '  a: 1,', ') {}'),
    'b.py': lines('def g():', '    """Three', '    four."""'),
    'c.sql': lines('-- note', 'CREATE TABLE t (', 'id int);'),
    'd.prisma': lines('model M {', '  id Int @id', '}'),
    '.env.example': 'A=1\nB=2\n',
  };
  const saved = Object.entries(files).map(([file, text]) => [file, `\uFEFF${text.replaceAll('\n', '\r\n')}`]);
  expect(await collectFacts(Object.fromEntries(saved))).toEqual({ ...(await collectFacts(files)), warnings: [] });
});

test('a `lib` with no `src` beside it is the source', async () => {
  const facts = await collectFacts({ 'package.json': json({ main: 'lib/index' }), 'lib/index.js': '', 'index.js': '' });
  expect(pluck(facts.entry_points, 'file')).toEqual(['lib/index.js']);
});

test('a lint directive hides no doc comment, and `satisfies` leaves a signature whole', async () => {
  const code = lines('/** Doubles. */', '// biome-ignore x: y', 'export const f = ((n: number) => n) satisfies F;');
  expect((await collectFacts({ 'a.ts': code })).exports).toMatchObject([
    { doc: 'Doubles.', signature: 'const f = (n: number)' },
  ]);
});
