import { once } from 'node:events';
import http from 'node:http';
import type { AddressInfo } from 'node:net';
import { json as readJson } from 'node:stream/consumers';
import { expect, onTestFinished, test, vi } from 'vitest';
import { json, lines, openProject, pluck } from './support.ts';

test('each file has a category, a risk and the packages that it imports', async () => {
  const { inventory } = openProject({
    '.env': 'A=1',
    '.env.example': '',
    LICENSE: '',
    'a.py': 'import os, httpx.auth\nfrom . import b\nimport b\n',
    'b.py': '\n'.repeat(501),
    'id.pem': '',
    'logo.png': Buffer.from([0, 10, 10]),
    'mail.hbs': '',
    'main.ts': "import 'fs'; import '@a/b/c'; import './a'; await import('zod/v4'); // import 'no'",
    'old/x.ts': '',
    'package.json': json({ main: 'main.ts' }),
    'tests/data.json': '',
  });
  const { files } = await inventory('inventory_manifest', { exclude_dirs: ['old'] });
  expect(pluck(files, 'path', 'category', 'risk_level', 'lines', 'dependencies')).toEqual([
    '.env config critical 1 ',
    '.env.example config medium 0 ',
    'LICENSE docs low 0 ',
    'a.py source low 3 httpx',
    'b.py source medium 501 ',
    'id.pem unknown critical 0 ',
    'logo.png unknown low 0 ',
    'mail.hbs template low 0 ',
    'main.ts core high 1 @a/b,zod',
    'package.json config medium 1 ',
    'tests/data.json test low 0 ',
  ]);
  const quick = await inventory('inventory_manifest', { analysis_depth: 'quick', max_file_size: 500 });
  expect([pluck(quick.files, 'dependencies').join(''), pluck(quick.warnings, 'file')]).toEqual(['', ['b.py']]);
});

const PROJECT_WITH_DEPENDENCIES = {
  'package.json': json({ name: 'root', dependencies: { a: '^1.0.0', own: '*' }, peerDependencies: { a: '*' } }),
  'own/package.json': json({ name: 'own', dependencies: { a: '^2.0.0' } }),
  'package-lock.json': json({
    packages: {
      '': {},
      'node_modules/a': { version: '1.2.0' },
      'node_modules/a/node_modules/b': { version: '3.0.0' },
      'node_modules/own': { link: true },
    },
  }),
  'requirements.txt': lines(
    '# note',
    '-r other.txt',
    'Flask_Login[x]==1.0 ; python_version > "3" \\',
    '  --hash=sha256:0',
    'https://example.org/x.zip',
  ),
  'requirements-dev.txt': 'pytest',
  'Cargo.toml': lines(
    '[package]',
    'name = "c"',
    '[workspace.dependencies]',
    'serde = { version = "1" }',
    '[dev-dependencies]',
    'serde.workspace = true',
  ),
  'Cargo.lock': lines(
    '[[package]]',
    'name = "c"',
    'version = "0.1.0"',
    '[[package]]',
    'name = "itoa"',
    'version = "1.0.1"',
  ),
  'composer.json': json({ require: { php: '^8', 'v/p': '^2' } }),
};

test('dependencies of every ecosystem, once for each name and type', async () => {
  const { inventory } = openProject(PROJECT_WITH_DEPENDENCIES);
  const { dependencies, package_managers } = await inventory('dependency_inventory', { include_transitive: true });
  expect(package_managers).toEqual(['npm', 'pip', 'cargo', 'composer']);
  expect(pluck(Object.values(dependencies).flatMap(Object.values).flat(), 'type', 'name', 'version')).toEqual([
    'direct a ^1.0.0',
    'peer a *',
    'transitive b 3.0.0',
    'direct Flask_Login ==1.0',
    'dev pytest *',
    'direct serde 1',
    'dev serde 1',
    'transitive itoa 1.0.1',
    'direct v/p ^2',
  ]);
  expect((await inventory('dependency_inventory', { ecosystems: ['npm'] })).metrics).toMatchObject({
    total_dependencies: 2,
    transitive_count: 0,
  });
});

/** A project whose config points at a stand-in for OSV on loopback. */
async function withOsv(answer: (queries: { package: { name: string }; page_token?: string }[]) => unknown) {
  const asked: unknown[] = [];
  const server = http.createServer(async (request, response) => {
    const { queries } = (await readJson(request)) as { queries: [] };
    asked.push([request.url, queries]);
    const body = answer(queries);
    response.writeHead(body ? 200 : 503).end(json(body));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  const project = openProject(PROJECT_WITH_DEPENDENCIES);
  project.box.configure({ osv_url: `http://127.0.0.1:${(server.address() as AddressInfo).port}` });
  return {
    asked,
    scan: (scan_security: boolean) =>
      project.inventory('dependency_inventory', { scan_security, ecosystems: ['npm', 'pip'] }),
  };
}

test('exact versions go to OSV only when asked for, and its pages are followed', async () => {
  const { asked, scan } = await withOsv((queries) => ({
    results: queries.map(({ package: { name }, page_token }) =>
      name !== 'b' ? {} : page_token ? { vulns: [{ id: 'V-2' }] } : { vulns: [{ id: 'V-1' }], next_page_token: 'more' },
    ),
  }));
  expect([(await scan(false)).vulnerabilities, asked]).toEqual([undefined, []]);
  const { vulnerabilities, metrics, warnings } = await scan(true);
  expect(asked[0]).toEqual([
    '/v1/querybatch',
    [
      { package: { name: 'a', ecosystem: 'npm' }, version: '1.2.0' },
      { package: { name: 'b', ecosystem: 'npm' }, version: '3.0.0' },
      { package: { name: 'Flask_Login', ecosystem: 'PyPI' }, version: '1.0' },
    ],
  ]);
  expect(pluck(vulnerabilities, 'name', 'version', 'id')).toEqual(['b 3.0.0 V-1', 'b 3.0.0 V-2']);
  expect([metrics.security_scanned, metrics.vulnerable_count, warnings[0].problem]).toEqual([
    true,
    1,
    expect.stringContaining('without 1 package'),
  ]);
});

test.for([undefined, { results: [] }])('a service that answers %j is not taken for a clean bill', async (answer) => {
  const { metrics, warnings } = await (await withOsv(() => answer)).scan(true);
  expect([metrics.security_scanned, metrics.vulnerable_count, warnings[0].problem]).toEqual([
    false,
    null,
    expect.stringContaining('not scanned'),
  ]);
});

test('a service that never comes to its last page is given up after 40 s', async () => {
  const clock = new AbortController();
  const timeout = vi.spyOn(AbortSignal, 'timeout').mockReturnValue(clock.signal);
  onTestFinished(() => timeout.mockRestore());
  const { asked, scan } = await withOsv((queries) => {
    if (asked.length === 3) clock.abort();
    return { results: queries.map(() => ({ next_page_token: 'more' })) };
  });
  expect([(await scan(true)).metrics.security_scanned, timeout.mock.calls]).toEqual([false, [[40_000]]]);
});

test('tests, their frameworks, and the files that they leave out', async () => {
  const { inventory } = openProject({
    'package.json': json({ devDependencies: { jest: '29' } }),
    'src/a.ts': '',
    'src/b.ts': '',
    'src/c.ts': '',
    'vite.config.ts': '',
    'test/a.spec.ts': "import '../src/b.js';",
    'test/x.test.mjs': "import test from 'node:test';",
    'test/helper.ts': "import '../src/c';",
    'pkg/d.py': '',
    'tests/test_x.py': 'import unittest\nfrom pkg.d import f',
    'x_test.go': '',
    'lcov.info': lines('SF:src/a.ts', 'DA:1,3', 'DA:2,0', 'DA:3,0', 'end_of_record'),
  });
  const all = await inventory('test_inventory');
  expect(pluck(all.test_files, 'framework')).toEqual(['jest', 'node', 'unittest', 'unknown']);
  expect([all.untested_files, all.metrics.overall_coverage]).toEqual([['src/c.ts'], 33.33]);
  expect(await inventory('test_inventory', { frameworks: ['node'], include_coverage: false })).toMatchObject({
    frameworks: ['node'],
    untested_files: ['src/c.ts'],
    coverage_data: null,
  });
});

test('links are broken only if they are relative, outside code, and lead nowhere', async () => {
  const { inventory } = openProject({
    'readme.md': lines(
      '[a](<my file.rst>) [b](my%20file.rst?x#y) [c](#top) [d](/site) [e](mailto:a@example.org) [f](coderef)',
      '```',
      '[g](no.md)',
      '```',
      '![h](no.png) [i][ref]',
      '',
      '[ref]: gone.md',
    ),
    'my file.rst': 'Two words',
    'coderef/foundation-docs/API.md': '[up](../../readme.md)',
    'coderef/reviews/r.md': '[x](no.md)',
  });
  const { broken_links, files, metrics } = await inventory('documentation_inventory');
  expect(pluck(broken_links, 'line', 'target')).toEqual(['5 no.png', '7 gone.md']);
  expect([pluck(files, 'path'), files[1].estimated_words]).toEqual([
    ['coderef/foundation-docs/API.md', 'my file.rst', 'readme.md'],
    2,
  ]);
  expect(metrics).toMatchObject({ rst_files: 1, quality_score: 67, coverage_percentage: 33 });
});

test('a requirements file brings in those that it names, and a wheel is no package name', async () => {
  const { inventory } = openProject({
    'requirements.txt': lines('-r requirements/base.txt', 'vendor-1.0-py3-none-any.whl', '-r ../outside.txt'),
    'requirements/base.txt': lines('django==5', '--requirement ../requirements.txt'),
  });
  expect((await inventory('dependency_inventory')).dependencies.pip.direct).toMatchObject([{ name: 'django' }]);
});
