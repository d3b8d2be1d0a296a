import fs from 'node:fs';
import fc from 'fast-check';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { gfmFromMarkdown } from 'mdast-util-gfm';
import { gfm } from 'micromark-extension-gfm';
import { expect, test } from 'vitest';
import { codeCell, escapeProse, table } from '../../src/main/docs/text/markdown.ts';
import { refreshBlocks, renderDocument } from '../../src/main/docs/tools/documents/marked-blocks.ts';
import { runs } from '../support/seed.ts';
import { json, lines, openProject } from './support.ts';

const parseBlocks = (text: string) =>
  fromMarkdown(text, { extensions: [gfm()], mdastExtensions: [gfmFromMarkdown()] }).children;

const SAMPLE_PROJECT = {
  'package.json': json({
    name: '@shed/app',
    version: '1.2.0',
    description: 'Lends <tools> to `neighbours`.',
    license: 'MIT',
    engines: { node: '>=20' },
    packageManager: 'pnpm@9.0.0',
    bin: { shed: 'dist/cli.js' },
    main: 'dist/index.js',
    scripts: { test: 'vitest run | tee log', 'two words': 'true' },
    dependencies: { express: '4', pg: '8', react: '19' },
  }),
  'src/index.ts': lines("export * from './rules/loans.js';"),
  'src/cli.ts': lines(
    "import express from 'express';",
    "import './ui/Row';",
    "express().get('/loans', list).listen(process.env.PORT);",
  ),
  'src/rules/loans.ts': lines(
    'export interface Loan {\n  due: number;\n}',
    '/** Keeps the {@link Loan}s. */',
    'export class Desk {\n  private open = true;\n  /** Adds days. */\n  renew(loan: Loan, days = 7): Loan { return loan; }\n}',
  ),
  'src/ui/Row.tsx': lines("import { Desk } from '../rules/loans';", 'export const Row = ({ loan }) => <li />;'),
  'db/1.sql': 'CREATE TABLE loans (id int PRIMARY KEY, tool int REFERENCES tools (id));',
};

test('the drafts of a small project', async () => {
  const { call, repo } = openProject(SAMPLE_PROJECT);
  const { documents } = await call('generate_foundation_docs', { write: true });
  await expect(documents.map(({ path }) => repo.read(path)).join('\n')).toMatchFileSnapshot('drafts.golden.md');
});

test('between packages, the graph is of packages', async () => {
  const { call } = openProject({
    'a/package.json': json({ name: 'end' }),
    'a/x.ts': "import '@shed/b/deep';",
    'b/package.json': json({ name: '@shed/b' }),
    'b/src/deep.ts': '',
  });
  const { text } = await call('generate_individual_doc', { template_name: 'architecture' });
  expect(text).toContain('graph LR\n  _shed_b["@shed/b"]\n  _end["end"]\n  _end --> _shed_b\n');
});

test('a long draft is cut in the result, and whole in the file', async () => {
  const { call, repo } = openProject({
    'a.ts': Array.from({ length: 300 }, (_, n) => `export const v${n} = 1;`).join('\n'),
  });
  const [{ draft, path }] = (await call('generate_individual_doc', { template_name: 'api', write: true })).documents;
  expect([draft.length, draft.slice(-30), repo.read(path).includes('v299')]).toEqual([
    8000,
    expect.stringContaining('written whole'),
    true,
  ]);
});

test('my-guide stays within 80 lines', async () => {
  const scripts = Object.fromEntries(Array.from({ length: 120 }, (_, n) => [`s${n}`, 'true']));
  const bin = Object.fromEntries(Array.from({ length: 90 }, (_, n) => [`b${n}`, 'src/cli.ts']));
  const { call, repo } = openProject({
    ...SAMPLE_PROJECT,
    'package.json': json({ ...JSON.parse(SAMPLE_PROJECT['package.json']), scripts, bin }),
  });
  await call('generate_individual_doc', { template_name: 'my-guide', write: true });
  expect(repo.read('my-guide.md').trimEnd().split('\n').length).toBeLessThanOrEqual(80);
  expect(repo.read('my-guide.md')).toMatch(/`pnpm run s0`[\s\S]*more in `package.json`/);
});

test.for([
  ['desktop', { 'package.json': json({ devDependencies: { electron: '1' } }), 'a.jsx': 'const A = () => <p />' }],
  ['web', SAMPLE_PROJECT],
  ['api', { 'a.js': "require('express')().get('/', h)" }],
  ['library', {}],
] as const)('the quick reference tells a %s app', async ([type, files]) => {
  expect((await openProject(files).call('generate_quickref_interactive')).app_type).toBe(type);
});

test('a README that is a link out of the project is refused, and no other document is written', async () => {
  const { box, repo, call } = openProject(SAMPLE_PROJECT);
  fs.symlinkSync(box.root.path('elsewhere.md'), repo.path('README.md'));
  await expect(call('generate_foundation_docs', { write: true })).rejects.toThrow('inside the project');
  expect([box.root.exists('elsewhere.md'), repo.exists('coderef')]).toEqual([false, false]);
});

test('a block that lost a marker is kept, a deleted one stays deleted, and an empty one fills', () => {
  const old = renderDocument('T', { a: ['1'], b: ['1'], c: ['1'], d: ['1'], e: [] })
    .replace('<!-- tarmac:end a -->', '')
    .replace(/<!-- tarmac:begin b .*/, '')
    .replace(/<!-- tarmac:begin c[\s\S]*end c -->/, '');
  const { bytes, kept } = refreshBlocks(Buffer.from(old), { a: ['2a'], b: ['2b'], c: ['2c'], d: ['2d'], e: ['2e'] })!;
  expect([kept, String(bytes).match(/^2\w$/gm)]).toEqual([
    ['a', 'b'],
    ['2d', '2e'],
  ]);
});

test('refreshing changes only the blocks, in the endings of the file, whatever they and it hold', () => {
  const fact = fc.oneof(
    fc.string({ unit: 'grapheme', minLength: 1 }),
    fc.constantFrom('<!-- tarmac:end a -->', '$&', 'x\r\ny'),
  );
  const blocks = fc.record({ a: fc.array(fact, { maxLength: 2 }), b: fc.array(fact, { maxLength: 2 }) });
  fc.assert(
    fc.property(blocks, blocks, fc.uint8Array(), fc.constantFrom('\n', '\r\n'), (before, after, own, ending) => {
      const file = (facts: typeof before) =>
        Buffer.concat([own, Buffer.from(`\n${renderDocument('T', facts)}`.replaceAll('\n', ending)), own]);
      expect(refreshBlocks(file(before), after)).toEqual({ bytes: file(after), kept: [] });
    }),
  );
});

test("a repository's prose stays one paragraph of text", () => {
  const piece = fc.constantFrom(...'# * _ ` [ ]( ) <b> ! \\ &amp; 1. - > --- a é ~~~'.split(' '), ' ', '\n');
  fc.assert(
    fc.property(fc.array(piece), (pieces) => {
      const { children } = fromMarkdown(escapeProse(`${pieces.join('')}x`));
      expect(children.map(({ type }) => type)).toEqual(['paragraph']);
      expect(children[0]!.children.filter(({ type }) => type !== 'text' && type !== 'inlineCode')).toEqual([]);
    }),
    { numRuns: runs(500) },
  );
});

const MARKUP = fc
  .array(fc.constantFrom(...'| \\ ` * <b> [a](b) https://a.b/ WWW.a.b a@b.c _ a'.split(' '), ' '))
  .map((pieces) => `x ${pieces.join('')}x`);

test('a bare address lets no markup through behind it', () => {
  fc.assert(
    fc.property(MARKUP, (text) => !/"(html|emphasis|strong)"|"url":"b"/.test(json(parseBlocks(escapeProse(text))))),
    { numRuns: runs(300), examples: [['https://a.b/<b>'], ['www.a.b/`<b>`']] },
  );
  expect(escapeProse('See https://a.b/c_d?e=f, or www.a.b.')).toBe('See https://a.b/c_d?e=f, or www.a.b.');
});

test('code in a table stays in its cell, and reads as it was written', () => {
  const textOf = (node): string => (node.type === 'html' ? '' : (node.value ?? node.children.map(textOf).join('')));
  fc.assert(
    fc.property(MARKUP, (given) => {
      const text = given.replace(/ +/g, ' ');
      const [{ children: rows }] = parseBlocks(table(['A', 'B'], [[codeCell(text), 'y']]).join(''));
      expect(rows[1].children.map(textOf)).toEqual([text, 'y']);
    }),
    { examples: [["grep 'a\\|<b>'"]] },
  );
});

test('a document saved in other letter case is that document, and gains no twin', async () => {
  const { call, repo } = openProject({ 'Readme.md': 'Mine' });
  const { documents } = await call('generate_individual_doc', { template_name: 'readme', write: true });
  expect([documents[0].status, repo.snapshot()]).toEqual(['skipped', { 'Readme.md': 'Mine' }]);
});

test('stories come after the components that they show', async () => {
  const { call } = openProject({ 'a.stories.jsx': 'const Story = () => <Row />', 'b.jsx': 'const Row = () => <p />' });
  expect((await call('generate_individual_doc', { template_name: 'components' })).text).toMatch(
    /`Row`.*\n\n### Stories\n\n.*\n.*\n\| `Story`/,
  );
});
