// What every tool that reads a repository does with files that are hostile, and with secrets.
import fs from 'node:fs';
import { expect, onTestFinished, test, vi } from 'vitest';
import { MB } from '../../src/shared/limits.ts';
import { json, lines, openProject, pluck } from './support.ts';

const READING_TOOLS: [string, object?][] = [
  ['generate_foundation_docs', { write: true }],
  ['generate_quickref_interactive', { write: true }],
  ['establish_standards'],
  ['audit_codebase'],
  ['check_consistency', { files: ['.'], fail_on_violations: false }],
  ['analyze_project_for_planning', { feature_name: 'f' }],
  ['create_plan', { feature_name: 'f', write: true }],
  ['inventory_manifest'],
  ['dependency_inventory', { include_transitive: true }],
  ['api_inventory', { include_graphql: true }],
  ['database_inventory'],
  ['config_inventory'],
  ['test_inventory'],
  ['documentation_inventory'],
];

async function callAll({ call }: ReturnType<typeof openProject>) {
  const results = [];
  for (const [tool, input] of READING_TOOLS) results.push(await call(tool, input));
  return results;
}

test('a huge, binary or unparsable file is a warning, and its neighbours are still read', async () => {
  const bad = {
    'a-deep.ts': `x = ${'['.repeat(200_000)}${']'.repeat(200_000)}`,
    'bad.css': 'a { color',
    'bad.graphql': 'type {',
    'bad.prisma': 'model A {',
    'bad.py': 'x = 1\ndef (',
    'bad.sql': 'CREATE TABLE a (',
    'bad.toml': '= 1',
    'bad.ts': '\nexport const = ;',
    'binary.js': Buffer.from([0xff, 0, 1]),
    'binary.md': Buffer.from([0xff, 0, 1]),
    'deep.json': `${'['.repeat(50_000)}${']'.repeat(50_000)}`,
    'huge.ts': Buffer.alloc(10 * MB + 1, ' '),
    'laughs.yaml': lines(
      'a: &a [x, x]',
      ...[...'bcdefghijk'].map((key, n) => `${key}: &${key} [${Array(9).fill(`*${'abcdefghij'[n]}`)}]`),
    ),
    'loop.yaml': '&a [*a]',
    'package-lock.json': '{',
    'package.json': '{',
    'requirements.txt': Buffer.from('\uFEFFflask', 'utf16le'),
  };
  const results = await callAll(openProject({ ...bad, 'good.ts': 'export const good = 1;' }));
  const warnings = results.flatMap((result) => result.warnings ?? result.facts?.warnings ?? []);
  expect([...new Set(pluck(warnings, 'file'))].sort()).toEqual(Object.keys(bad));
  expect(pluck(warnings, 'file', 'problem')).toEqual(
    expect.arrayContaining([
      'bad.ts cannot be parsed at line 2',
      'bad.py cannot be parsed at line 2',
      'binary.js is binary',
      'requirements.txt is UTF-16. Save it as UTF-8',
    ]),
  );
  expect(pluck(results[0].facts.exports, 'name')).toEqual(['good']);
});

test('a file or a folder that may not be read is a warning', async () => {
  const { facts } = openProject({ 'locked.ts': '', 'locked/a.ts': '', 'open.ts': 'export const a = 1;' });
  // Permissions do not hold for root, so the refusal is put in by hand.
  for (const method of ['readFileSync', 'readdirSync'] as const) {
    const real = fs[method] as (...args: unknown[]) => never;
    const spy = vi.spyOn(fs, method).mockImplementation((file, ...rest) => {
      if (/\/locked(\.ts|\/)?$/.test(`${file}`)) throw Object.assign(new Error('denied'), { code: 'EACCES' });
      return real(file, ...rest);
    });
    onTestFinished(() => spy.mockRestore());
  }
  const { warnings, exports } = await facts();
  expect([pluck(warnings, 'file', 'problem'), exports.length]).toEqual([
    ['locked cannot be read (EACCES)', 'locked.ts cannot be read (EACCES)'],
    1,
  ]);
});

test('manifests of any shape are read without a failure', async () => {
  const odd = {
    name: 1,
    bin: [1],
    exports: [null, { a: 1 }],
    scripts: { a: null },
    dependencies: ['x'],
    engines: 'x',
    license: {},
    imports: 1,
    packageManager: 'constructor',
  };
  const project = openProject({
    'package.json': json(odd),
    'a/package.json': 'null',
    'a/tsconfig.json': json({ extends: './tsconfig.json', compilerOptions: { paths: { '*': 1 } } }),
    'a/x.ts': "import '#a'; import '../../../up'; import 'constructor'; import '/abs';",
    'b/package.json': json({ name: '__proto__', main: '../../outside.js', bin: '/etc/x' }),
    'pyproject.toml': 'project = 1',
    'c/pyproject.toml': `project.scripts.a = "${'a.'.repeat(200_000)}"`,
    'x.py': 'from ..... import a',
  });
  expect((await callAll(project))[0].facts).toMatchObject({
    name: 'repo',
    package_manager: 'npm',
    scripts: [],
    warnings: [],
  });
});

test('no secret reaches a result or a file', async () => {
  const url = 'https://user:made-up@host.example/x';
  const key = '-----BEGIN RSA PRIVATE KEY-----\nmade-up=\nmade-up\n-----END RSA PRIVATE KEY-----';
  const files = {
    'package.json': json({
      scripts: {
        a: `API_TOKEN=made-up PGPASSWORD=made-up curl ${url} --password 'made-up x' -H "Authorization: Bearer made-up-made-up"`,
      },
      dependencies: { a: `git+${url}` },
    }),
    'package-lock.json': json({ dependencies: { b: { version: `git+${url}` } } }),
    'requirements.txt': `--index-url ${url}\na @ ${url}`,
    '.env.example': `A=made-up\nKEY=${key}\nB="x\nmade-up=1"`,
    '.npmrc': '//host.example/:_authToken=made-up\n_auth=made-up',
    'a.ts': lines(
      `/** See ${url} */`,
      "export function f(apiKey = 'made-up', { secret }: O = { secret: 'made-up' }) {}",
      "export const password = 'made-up';",
      "export class C { token = 'made-up' }",
      "export enum E { Key = 'made-up' }",
      "process.env.A ?? 'made-up';",
    ),
    'a.py': 'def f(password: str = "made-up"): pass',
    'a.ini': `[db]\nhost = x\n  pass: made-up\nuser = x\n  token   = made-up\npassword: made-up\nsecret =\n  made-up\n  x=made-up\nkey = ${key}`,
    'a.toml': `ACCESS_KEY_ID = "made-up"\ndsn2 = "Server=x;Password=made-up"\n[credentials]\nuser = "made-up"`,
    'a.yaml': lines(
      'kind: Secret',
      'data: {a: made-up}',
      '---',
      'env: [{name: DB_PASSWORD, value: made-up}, TOKEN=made-up]',
      'api_keys: [made-up]',
      'password: 8675309',
      'PGPASSWORD: made-up',
      'authtoken: made-up',
      'odbc: ["Server=x;Pwd=made-up;", "Server=x; Password = made-up"]',
      `pem: ${json(key)}`,
      `"${url}": 1`,
    ),
    'mcp.json': json({ args: ['--api-key', 'made-up'], url: `https://user:${'made-up'.repeat(1000)}@host.example` }),
    '.env.yaml': 'A: made-up',
    'broken.json': '{"password": made-up}',
    'broken.yaml': 'password: "made-up\n: :',
    'broken.ts': "const password = 'made-up",
    'a.md': '[x](gone.md?token=made-up)',
  };
  const project = openProject(files);
  const results = await callAll(project);
  const written = Object.entries(project.repo.snapshot()).filter(([file]) => !(file in files));
  expect(
    json([results, written, project.box.home.read('logs/calls.jsonl')]).match(/.{0,60}(made-up|8675309)/g),
  ).toBeNull();
});

test('which keys of a config are sensitive, and which data is copied', async () => {
  const { inventory } = openProject({
    'a.jsonc': `// note\n${json({ APIKey: 'x', list: [{ client_secret: 'x' }], tokenizer: 'bpe', password: '', max_tokens: 9, url: 'http://host:80/@me', devDependencies: { 'reset-password': '1' } })}`,
    'big.json': json({ token: 'x'.repeat(21_000) }),
  });
  const [small, big] = (await inventory('config_inventory')).config_files;
  expect(small).toMatchObject({
    key_count: 9,
    sensitive_keys: ['APIKey', 'list.0.client_secret'],
    config_data: { tokenizer: 'bpe', password: '', max_tokens: 9 },
  });
  expect(big).toMatchObject({ sensitive_keys: ['token'], config_data: null });
});

test('what only tells of a secret is shown as written', async () => {
  const [script, signature] = ['node t.js --token-file ./t.txt', "function f(tokenType = 'bearer')"];
  const { facts } = openProject({ 'package.json': json({ scripts: { script } }), 'a.js': `export ${signature} {}` });
  expect(await facts()).toMatchObject({
    scripts: [{ command: script }],
    exports: [{ signature: expect.stringContaining(signature) }],
  });
});

test('an INI file keeps its wrapped values, its indented keys, and a # or ; that opens no comment', async () => {
  const text = lines(
    '[a]',
    'needs =',
    '  flask>=2',
    '  # why',
    '  requests',
    'color = #fff',
    '[b]',
    '  c: x;y ; why',
    '  d = "1;2"',
  );
  const [{ config_data }] = (await openProject({ 'a.ini': text }).inventory('config_inventory')).config_files;
  expect(config_data).toEqual({ a: { needs: 'flask>=2 requests', color: '#fff' }, b: { c: 'x;y', d: '1;2' } });
});

test('a path below a file names that file', async () => {
  const { refusal } = openProject({ 'plan.json': '[]' });
  const input = { plan_file_path: 'plan.json', output_path: 'plan.json/a/x.md' };
  expect(await refusal('generate_plan_review_report', input)).toContain('plan.json is not a folder');
});

test('nothing is read or written through a link that leaves the project', async () => {
  const { box, repo, refusal } = openProject();
  box.root.write({ 'outside/plan.json': '{}' });
  fs.symlinkSync(box.root.path('outside'), repo.path('coderef'));
  expect(await refusal('api_inventory')).toMatch(/^❌ Invalid input: /);
  expect(await refusal('validate_implementation_plan', { plan_file_path: 'coderef/plan.json' })).toMatch(
    /^❌ Invalid input: plan_file_path/,
  );
  expect(fs.readdirSync(box.root.path('outside'))).toEqual(['plan.json']);
});

test("a link inside the project leads no tool to replace a person's file, or to write among git's", async () => {
  const { call, repo, refusal } = openProject({ 'app/config.json': '{}', 'coderef/a': '', '.git/HEAD': '' });
  fs.symlinkSync('../app', repo.path('coderef/inventory'));
  expect(await refusal('config_inventory')).toMatch(/^❌ Invalid input: .* link to app\/config.json/);
  for (const _ of ['created', 'replaced']) await call('api_inventory');
  const review = { plan_file_path: 'app/config.json', output_path: '.git/refs/heads/a.md' };
  expect(await refusal('generate_plan_review_report', review)).toMatch(/^❌ Invalid input: .* leads into .git/);
});

test('a link where a temporary file might go is not written through', async () => {
  const { box, call, repo } = openProject();
  box.root.write({ outside: 'Mine' });
  fs.symlinkSync(box.root.path('outside'), repo.path(`.tarmac-${process.pid}-0.tmp`));
  await call('generate_individual_doc', { template_name: 'readme', write: true });
  expect(box.root.read('outside')).toBe('Mine');
});

test('a pattern that would stall the walk is passed over with a warning, and the others apply', async () => {
  const { inventory } = openProject({
    '.gitignore': lines('?'.repeat(100_000), `${'**/a/'.repeat(12)}b`, '*.log'),
    [`${'a/'.repeat(40)}c`]: '',
    'a.log': '',
  });
  const { files, warnings } = await inventory('inventory_manifest');
  expect([pluck(files, 'name'), warnings]).toEqual([
    ['.gitignore', 'c'],
    [{ file: '.gitignore', problem: expect.stringContaining('only partly applied') }],
  ]);
});

test('when one of several files cannot be written, none is', async () => {
  expect(await openProject({ coderef: 'a file' }).refusal('generate_foundation_docs', { write: true })).toMatch(
    /^❌ File operation failed: /,
  );
});
