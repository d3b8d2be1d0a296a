// The limits of the docs tools.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';

const MB = 2 ** 20;
const CHANGELOG = 'coderef/changelog/CHANGELOG.json';
const FIELDS = { severity: 'minor', title: 'T', description: 'D', files: ['a'], reason: 'R', impact: 'I' };
const CHANGE = { version: '1.0.0', change_type: 'feature', ...FIELDS };
const WARNING = /is left out|is only partly|cannot be parsed/;

const filled = (piece, bytes) => piece.repeat(bytes / piece.length);
const numbered = (count, pieceFor) => Array.from({ length: count }, (_, n) => pieceFor(n)).join('');
const nest = (depth) => '['.repeat(depth) + ']'.repeat(depth);

function call(user, tool, files = {}, input = {}) {
  user.write(Object.fromEntries(Object.entries(files).map(([name, text]) => [`repo/${name}`, text])));
  return user.call(tool, { project_path: user.at('repo'), ...input });
}

/** One attempt at two sizes. Below the limit, the text must not tell of a cut either. */
const limit = (name, [below, past], attempt, outcome) => ({
  name: `docs: ${name}`,
  async below(user) {
    const { ok, text } = await attempt(user, below);
    return { ok: ok && !outcome.cut?.test(text), text };
  },
  past: (user) => attempt(user, past),
  ...outcome,
});

const megabytes = (count) => [count * MB - 1000, count * MB + 1000];

const file = (shape, tool, name, textFor) =>
  limit(`a file of 10 MB, ${shape}`, megabytes(10), (user, size) => call(user, tool, { [name]: textFor(size) }), {
    cut: WARNING,
  });

const plan = (shape, sectionFor) =>
  limit(
    `a plan of 10 MB, ${shape}`,
    megabytes(10),
    (user, size) => {
      const text = `{"UNIVERSAL_PLANNING_STRUCTURE": {"6_implementation_phases": ${sectionFor(size)}}}`;
      return call(user, 'generate_plan_review_report', { 'p.json': text.padEnd(size) }, { plan_file_path: 'p.json' });
    },
    { refusal: /10 MB/ },
  );

const ruleFile = (shape, textFor) =>
  limit(
    `a rule file of 10 MB, ${shape}`,
    megabytes(10),
    (user, size) => call(user, 'audit_codebase', { 'coderef/standards/UI-STANDARDS.md': textFor(size) }),
    { refusal: /10 MB/ },
  );

function changelog(own, changes = 0) {
  const change = { id: 'change-001', type: 'feature', ...FIELDS, breaking: false };
  const entries = [{ version: '1.0.0', date: '2026-01-01', summary: 'S', changes: Array(changes).fill(change) }];
  const text = JSON.stringify({ project: 'p', changelog_version: '1.0', current_version: '1.0.0', entries }, null, 2);
  return { [CHANGELOG]: `{"own": ${own},${text.slice(1)}` };
}

const add = (user, files, input) => call(user, 'add_changelog_entry', files, { ...CHANGE, ...input });

function staged(user, size) {
  const files = Array.from({ length: 8 }, (_, n) => [`repo/${n}.css`, `/*${filled('x', size / 8)}*/`]);
  user.write({ ...Object.fromEntries(files), 'repo/coderef/standards/UX-PATTERNS.md': '' });
  const env = { PATH: process.env.PATH, HOME: user.at('home') };
  for (const args of [['init'], ['add', '.']])
    execFileSync('git', args, { cwd: user.at('repo'), env, stdio: 'ignore' });
  return call(user, 'check_consistency');
}

async function copiedConfig(user, size) {
  const { ok } = await call(user, 'config_inventory', { 'a.json': JSON.stringify({ a: filled('x', size) }) });
  return { ok, text: fs.readFileSync(user.at('repo/coderef/inventory/config.json'), 'utf8') };
}

export default [
  file('of SQL columns', 'database_inventory', 'a.sql', (size) =>
    `CREATE TABLE a (${numbered(300_000, (n) => `c${n} int REFERENCES t${n},`)})`.padEnd(size),
  ),
  file('one CSS string', 'establish_standards', 'a.css', (size) => `a { b: "${filled('x', size)}" }`),
  file('one script', 'generate_foundation_docs', 'package.json', (size) =>
    JSON.stringify({ scripts: { a: filled('://:', size) } }),
  ),
  file('one description', 'generate_foundation_docs', 'package.json', (size) =>
    JSON.stringify({ description: `${filled('1', size / 2)} {@link ${filled('a', size / 2)}` }),
  ),
  file('of blank lines', 'dependency_inventory', 'requirements.txt', (size) => filled('\n', size)),
  limit(
    '10 s to parse a file',
    [100, 100_000],
    (user, count) => call(user, 'documentation_inventory', { 'a.md': '[a](b'.repeat(count) }),
    { cut: /took over 10 s/ },
  ),
  limit(
    '10,000 patterns in a .gitignore',
    [10_000, 10_001],
    (user, count) => {
      const files = Object.fromEntries(Array.from({ length: 20 }, (_, n) => [`a/b/c/${n}.txt`, '']));
      return call(user, 'inventory_manifest', { ...files, '.gitignore': numbered(count, (n) => `**/a/**/*.${n}\n`) });
    },
    { cut: /10,000 patterns/ },
  ),
  limit(
    'a config nested 100 deep',
    [100, 1_000_000],
    (user, depth) => call(user, 'config_inventory', { 'a.json': nest(depth) }),
    {
      cut: /nested too deeply/,
    },
  ),
  limit('a config of 20 KB is copied', [20_000, 21_000], copiedConfig, { cut: /"config_data": null/ }),
  limit(
    'a list of 100 items',
    [100, 101],
    (user, count) =>
      call(user, 'analyze_project_for_planning', { 'a.ts': numbered(count, (n) => `export let a${n};`) }),
    { cut: /"truncated"/ },
  ),
  limit(
    'a draft of 8,000 characters',
    [7000, 9000],
    (user, size) =>
      call(user, 'generate_foundation_docs', { 'package.json': `{"description": "${filled('x', size)}"}` }),
    { cut: /cut here/ },
  ),
  limit(
    'a document of 50 MB',
    megabytes(50),
    (user, size) =>
      call(
        user,
        'generate_foundation_docs',
        { 'README.md': filled('<!-- tarmac:end env -->\n', size) },
        { write: true },
      ),
    { refusal: /50 MB/ },
  ),
  limit(
    'coverage of 50 MB',
    megabytes(50),
    (user, size) => call(user, 'test_inventory', { 'coverage/lcov.info': `SF:a\n${filled('DA:1,1\n', size)}` }),
    { cut: WARNING },
  ),
  plan('of tiny values', (size) => `[${filled('0,', size - 100)}0]`),
  plan('nested', (size) => nest(size / 2 - 100)),
  plan('of unknown ids', () => `[{"id": "${filled('A', MB)}", "depends_on": [${numbered(MB, (n) => `${n},`)}0]}]`),
  plan('of tasks', () => `[${numbered(600_000, (n) => `"A-${n}: a b",`)}0]`),
  ruleFile('of short lines', (size) => `## Colors\n${filled('a\n', size)}`),
  ruleFile('of backticks', (size) => `## Buttons\n**Discovered Sizes**: ${filled('`', size)}`),
  ruleFile('of values', (size) => `## Buttons\n**Discovered Sizes**: ${filled('a,', size)}`),
  limit('a changelog of 50 MB', [49 * MB, 51 * MB], (user, size) => add(user, changelog(`"${filled('x', size)}"`)), {
    refusal: /50 MB/,
  }),
  limit('a changelog of 1,000,000 values', [90_000, 91_000], (user, count) => add(user, changelog(0, count)), {
    refusal: /1,000,000 values/,
  }),
  limit('a changelog nested 100 deep', [99, 1_000_000], (user, depth) => add(user, changelog(nest(depth))), {
    refusal: /100 levels/,
  }),
  limit(
    'a version of 100 characters',
    [96, 97],
    (user, size) => add(user, {}, { version: `1.0.${filled('1', size)}` }),
    {
      refusal: /version.*100/,
    },
  ),
  limit(
    'a path of 1,000 characters',
    [900, 1000],
    (user, size) => call(user, 'api_inventory', {}, { project_path: user.at('repo') + filled('/.', size) }),
    { refusal: /project_path.*1000/ },
  ),
  limit('64 MB of staged code', [63 * MB, 65 * MB], staged, { refusal: /64 MB/ }),
];
