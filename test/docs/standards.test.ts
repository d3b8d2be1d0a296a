import fs from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { BIN } from '../support/sandbox.ts';
import { json, lines, openProject, pluck } from './support.ts';

const STRICT_STANDARDS = {
  'coderef/standards/UI-STANDARDS.md': lines('## Buttons', '**Discovered Sizes**: sm', '## Colors', '- `#abc`'),
  'coderef/standards/BEHAVIOR-STANDARDS.md': '**Rules**: empty_catch',
  'coderef/standards/UX-PATTERNS.md': '**Rules**: missing_aria_label, inconsistent_navigation',
};
const VIOLATING_CODE = 'const a = <Button size="huge" />;';

async function listViolations(files: Record<string, string>) {
  const { violations } = await openProject({ ...STRICT_STANDARDS, ...files }).call('audit_codebase');
  return pluck(violations, 'line_number', 'actual_value');
}

test('what is a color in CSS', async () => {
  const css = lines(
    '#fed, .a:not(#bed) { color: #AABBCC; background: url(#bad), url("a)#bad") /* #bad */;',
    '  content: "#bad"; --x: #12345; box-shadow: 0 0 #111,',
    '    0 0 #22222280 }',
    '/* tarmac-ignore */',
    'a { color: #333 }',
    'a { color: #444 }',
  );
  expect(await listViolations({ 'a.css': css })).toEqual(['2 #111', '3 #22222280', '6 #444']);
});

test('what is a color in code', async () => {
  const code = lines(
    "const theme = { BorderTop: '#111', id: '#bad', border: '1px solid #bad', 'fill-x': `#222` as Hex };",
    "el.style.color = '#333'; const color = '#bad';",
    'const a = <p stroke={"#444"} href="#bad" className={`p-1',
    '  hover:bg-[#555]/50 ${x}`}>text-[#bad]</p>; // bg-[#bad]',
  );
  expect(await listViolations({ 'a.tsx': code })).toEqual(['1 #111', '1 #222', '2 #333', '3 #444', '4 #555']);
});

test('which buttons and links break a rule', async () => {
  const code = lines(
    '<><button> <svg><path /></svg> {/* x */} <Icons.CloseIcon /> </button>',
    '<a href={to}><HomeIcon /></a>',
    '<a',
    '  href="/loans">Loans</a>',
    '<button {...props}><XIcon /></button><button><XIcon title="x" /></button><button>{label}</button>',
    '<button><svg><title>Close</title></svg></button><a><XIcon /></a><button hidden />',
    '<a href="//host/x">x</a><a href="/x" target="_blank">x</a><IconButton size="huge" />',
    '<Button size="huge" /> {/* tarmac-ignore */}</>',
  );
  expect(await listViolations({ 'a.jsx': code })).toEqual(['1 <button>', '2 <a>', '4 /loans']);
});

test('a rule file is read as docs-mcp wrote it, and as people edit it', async () => {
  const edited = [
    '\uFEFF# UI',
    '## buttons',
    '- **Discovered sizes:** `sm`,lg',
    '<!--',
    '**Discovered Variants**: off',
    '-->',
    '## Modals & Dialogs',
    '**Discovered Sizes**: huge',
    '## 🎨 Colors',
    '```',
    '- `#111`',
    '```',
    '### Brand',
    '* #222222 (ink)',
  ].join('\r\n');
  const code = lines('<><Button size="lg" variant="any" color="#222" />', '<Button size="huge" color="#111" /></>');
  expect(await listViolations({ 'coderef/standards/UI-STANDARDS.md': edited, 'a.tsx': code })).toEqual([
    '2 huge',
    '2 #111',
  ]);
  const { call } = openProject({ 'coderef/standards/ui-standards.md': edited, 'a.tsx': code });
  expect((await call('audit_codebase')).violations).toHaveLength(2);
});

test.for([
  'missing_aria_label <!-- agreed, in March -->, inconsistent_navigation (for now)',
  'missing-aria-label, inconsistent\\_navigation.',
  'Missing aria label,\r\n  `inconsistent_navigation`.',
])('the rules "%s" are both on', async (list) => {
  const files = { 'coderef/standards/UX-PATTERNS.md': `**Rules**: ${list}`, 'a.tsx': '<a href="/"><XIcon /></a>' };
  expect(await listViolations(files)).toHaveLength(2);
});

test('a list may hold remarks, a bullet several colors, and a misspelt rule is warned of', async () => {
  const { call } = openProject({
    'coderef/standards/UI-STANDARDS.md': lines(
      ...['## Buttons', '**Discovered Sizes**: lg (rare),', 'sm.'],
      ...['## Colors', '- `#111`, `#222`', '- **Brand:** `#333`, which replaced `#444`', '- Never use: #444'],
    ),
    'coderef/standards/BEHAVIOR-STANDARDS.md': '**Rules**: empty_cach',
    'a.tsx': '<><Button size="lg" /><Button size="sm" /></>',
    'a.css': 'a { box-shadow: #111, #222, #333, #444 }',
  });
  expect(await call('audit_codebase')).toMatchObject({
    violations: [{ actual_value: '#444' }],
    warnings: [{ problem: expect.stringContaining('empty_cach') }],
  });
});

test.for([
  [4, 95],
  [3, 100],
])('with %i handled catches and an empty one, the score is %i', async ([handled, score]) => {
  const { call } = openProject({ 'a.js': `${'try {} catch { go(); }\n'.repeat(handled!)}try {} catch {}` });
  await call('establish_standards');
  expect((await call('audit_codebase')).score).toBe(score);
});

test('whatever sizes a project uses, it keeps the standards drawn from it', async () => {
  const sizes = [...fc.sample(fc.string(), 60), 'a,b', '`', ' x ', '<!--', 'é 🪜'];
  const { call } = openProject({ 'a.tsx': sizes.map((size) => `<Button size={${json(size)}} />;`).join('\n') });
  await call('establish_standards');
  expect((await call('audit_codebase')).violations).toEqual([]);
});

test('reports of the same second do not replace each other', async () => {
  const { call, repo } = openProject({ ...STRICT_STANDARDS, 'a.tsx': VIOLATING_CODE });
  const paths = pluck(await Promise.all([call('audit_codebase'), call('audit_codebase')]), 'report_path').sort();
  expect(paths).toEqual(['-2.md', '.md'].map((end) => `coderef/audits/AUDIT-REPORT-2026-03-11-123045${end}`));
  expect(repo.read(paths[0]!)).toMatch(
    /95\/100[\s\S]*`empty_catch`[\s\S]*`a.tsx:1`[\s\S]*\| `a.tsx` \| 0 \| 1 \| 0 \|[\s\S]*Use one of sm/,
  );
});

test('named files are checked only if the file set has them; a folder stands for its files', async () => {
  const files = ['dist/a.tsx', 'old/a.tsx', 'a.test.tsx', 'notes.md', 'src/a.tsx'];
  const { call, refusal } = openProject({
    ...STRICT_STANDARDS,
    '.gitignore': 'old',
    ...Object.fromEntries(files.map((file) => [file, VIOLATING_CODE])),
  });
  expect(await call('check_consistency', { files: [...files, 'src'], fail_on_violations: false })).toMatchObject({
    files_checked: 1,
    passed: false,
  });
  expect(await refusal('check_consistency', { files: ['.'] })).toMatch(/^\[FAIL\].*\n\nsrc\/a.tsx:1 - \[major\]/);
  expect(await refusal('check_consistency', { files: ['gone.tsx'] })).toMatch(/^❌ File gone.tsx not found/);
});

test('what is staged is checked, also in a folder of the repository and once it is gone from the disk', async () => {
  const inApp = Object.entries({
    ...STRICT_STANDARDS,
    'é "a".tsx': VIOLATING_CODE,
    'b.css': Buffer.from('/* \xe9 */', 'latin1'),
    'c.ts': '',
  });
  const { call, git, repo } = openProject({
    'other.tsx': VIOLATING_CODE,
    ...Object.fromEntries(inApp.map(([file, text]) => [`app/${file}`, text])),
  });
  git('init');
  git('add', '.');
  fs.rmSync(repo.path('app/é "a".tsx'));
  expect(await call('check_consistency', { project_path: repo.path('app'), fail_on_violations: false })).toMatchObject({
    files_checked: 3,
    violations: [{ file_path: 'é "a".tsx' }],
  });
});

test('as a hook it stops `git commit -a`, even with the app up', async () => {
  const { box, git, repo } = openProject({ ...STRICT_STANDARDS, 'a.tsx': '' });
  git('init');
  const hook = `#!/bin/sh\nexec "${process.execPath}" "${BIN}" call check_consistency "{\\"project_path\\": \\"$PWD\\"}"\n`;
  fs.writeFileSync(repo.path('.git/hooks/pre-commit'), hook, { mode: 0o755 });
  await box.serve();
  git('add', '.');
  git('commit', '-m', 'Sound');
  repo.write({ 'a.tsx': VIOLATING_CODE });
  expect(() => git('commit', '-am', 'Unsound')).toThrow('[FAIL]');
});
