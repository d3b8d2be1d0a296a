// The readers that are Tarmac's own, on damaged samples. Each gives a result or says that it cannot.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { prose } from '../../src/main/docs/markup.ts';
import { readCss } from '../../src/main/docs/parsers/css.ts';
import { readPrisma } from '../../src/main/docs/parsers/prisma.ts';
import { readSettings } from '../../src/main/docs/parsers/settings.ts';
import { readSql } from '../../src/main/docs/parsers/sql.ts';
import { Unparsable } from '../../src/main/docs/parsers/unparsable.ts';
import { validatePlan } from '../../src/main/docs/plans/validate.ts';
import { Project } from '../../src/main/docs/project.ts';
import { MANIFESTS } from '../../src/main/docs/repository/manifest.ts';
import { tablesAfter } from '../../src/main/docs/repository/migrations.ts';
import { Repository } from '../../src/main/docs/repository/repository.ts';
import { namesSecret, withoutSecrets } from '../../src/main/docs/secrets.ts';
import { readStandards } from '../../src/main/docs/standards/rule-files.ts';
import { scratchFolder } from '../support/sandbox.ts';
import { json } from './support.ts';

const SAMPLES = {
  'a.sql': `CREATE TABLE s."a" (id int PRIMARY KEY, b char(6) DEFAULT 'x' REFERENCES c); -- d\nALTER TABLE a DROP b, RENAME TO e;`,
  'a.prisma': 'model A {\n id Int @map("i") // c\n b B[]\n @@id([id])\n}',
  'a.css': 'a { color: #fff; b: url(x) "s" /* c */ }',
  'a.env': 'export A="x\\"y"\nB=z # c',
  'a.ini': '[db]\npassword: x\nb =\n  y',
  'package.json': json({ name: 'a', license: { type: 'b' }, dependencies: { c: '1' } }),
  'pyproject.toml': '[project]\ndependencies = ["b[c] (>=1); x"]\n[tool.poetry.dependencies]\ne = { version = "1" }',
  'Cargo.toml': '[package]\nname = "a"\n[dependencies]\nb = { workspace = true }',
  'go.mod': 'module "a"\nrequire (\n b v1 // indirect\n)',
};

const tablesIn = (text: string) => tablesAfter([{ ...readSql(text), file: 'a.sql' }]);

function rulesIn(text: string) {
  return readStandards(new Repository(new Project(scratchFolder().write({ 'UI-STANDARDS.md': text }).root)), '.');
}

const READERS = { 'a.sql': tablesIn, 'a.prisma': readPrisma, 'a.css': readCss, ...Object.fromEntries(MANIFESTS) };

function read(file: string, text: string) {
  try {
    return (READERS[file] ?? readSettings)(text, file);
  } catch (error) {
    if (error instanceof Unparsable) return error.message;
    throw error;
  }
}

test.for(Object.entries(SAMPLES))('a damaged %s is read or refused', ([file, sample]) => {
  const piece = fc.constantFrom('', 'null', '[]', '__proto__', ...'\n"\'`\\()[]{}#$@:;,.=/*');
  const damage = fc.array(fc.tuple(fc.nat(sample.length), fc.nat(6), piece), { maxLength: 4 });
  fc.assert(
    fc.property(damage, (edits) => {
      const text = edits.reduce((old, [at, count, put]) => old.slice(0, at) + put + old.slice(at + count), sample);
      expect(read(file, text)).toBeDefined();
    }),
  );
});

const many = (piece: string) => piece.repeat(200_000);
const numbered = (pieceFor: (n: number) => string) => Array.from({ length: 30_000 }, (_, n) => pieceFor(n)).join('');

// In quadratic time, each of these would take minutes.
test.for<[string, () => unknown]>([
  ['escapes in MySQL', () => tablesIn(`ENGINE = ${many("\\'")}`)],
  ['columns', () => tablesIn(`CREATE TABLE a (${numbered((n) => `c${n} int REFERENCES t${n},`)})`)],
  ['escapes in Prisma', () => read('a.prisma', `"${many('\\"')}`)],
  ['keys in Prisma', () => readPrisma(`model A {\n${many('@@id(')}\n}`)],
  ['escapes in CSS', () => readCss(`a { b: ${many("\\'")} }`)],
  ['items under a long key', () => readSettings(`{"${many('aA')}": [${many('1,')}1]}`, 'a.json')],
  ['addresses', () => withoutSecrets(many('://:'))],
  ['digits and an open tag', () => prose(`${many('1')} {@link ${many('a')}`)],
  [
    'backticks in a rule file',
    () => rulesIn(`${many('`')}${many('a')}\`\n## Buttons\n**Discovered Sizes**: ${many('`')}`),
  ],
])('a long run of %s comes to an end', ([, work]) => {
  expect(work()).toBeDefined();
});

test('one huge word does not overflow the stack of a regular expression', () => {
  const word = `日${'a'.repeat(9_000_000)}`;
  const plan = { UNIVERSAL_PLANNING_STRUCTURE: { '9_implementation_checklist': [`[x] ${word}`] } };
  expect([
    validatePlan(plan, () => true).score,
    namesSecret(word),
    prose(`\`${word}`).length,
    rulesIn(`## ${word}`).size,
    rulesIn(`## Buttons\n**Discovered Sizes**: ${word}`).size,
  ]).toEqual([0, false, word.length + 2, 0, 1]);
});
