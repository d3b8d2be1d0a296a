// The readers that are Tarmac's own, on damaged samples. Each gives a result or says that it cannot.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ParseError } from '../../src/main/docs/formats/parse-error.ts';
import { readConfig } from '../../src/main/docs/parsers/config.ts';
import { readCss } from '../../src/main/docs/parsers/css.ts';
import { readPrisma } from '../../src/main/docs/parsers/prisma.ts';
import { readSql } from '../../src/main/docs/parsers/sql.ts';
import { ProjectDirectory } from '../../src/main/docs/project/project-directory.ts';
import { MANIFEST_PARSERS } from '../../src/main/docs/repository/manifest.ts';
import { replayMigrations } from '../../src/main/docs/repository/migrations.ts';
import { Repository } from '../../src/main/docs/repository/repository.ts';
import { escapeProse } from '../../src/main/docs/text/markdown.ts';
import { isSecretName, redactSecrets } from '../../src/main/docs/text/redact.ts';
import { validatePlan } from '../../src/main/docs/tools/plans/validate.ts';
import { readStandards } from '../../src/main/docs/tools/standards/rule-files.ts';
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

const parseTables = (text: string) => replayMigrations([{ ...readSql(text), file: 'a.sql' }]);

function parseRules(text: string) {
  return readStandards(
    new Repository(new ProjectDirectory(scratchFolder().write({ 'UI-STANDARDS.md': text }).root)),
    '.',
  );
}

const READERS = {
  'a.sql': parseTables,
  'a.prisma': readPrisma,
  'a.css': readCss,
  ...Object.fromEntries(MANIFEST_PARSERS),
};

function read(file: string, text: string) {
  try {
    return (READERS[file] ?? readConfig)(text, file);
  } catch (error) {
    if (error instanceof ParseError) return error.message;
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

const repeated = (piece: string) => piece.repeat(200_000);
const numbered = (pieceFor: (n: number) => string) => Array.from({ length: 30_000 }, (_, n) => pieceFor(n)).join('');

// In quadratic time, each of these would take minutes.
test.for<[string, () => unknown]>([
  ['escapes in MySQL', () => parseTables(`ENGINE = ${repeated("\\'")}`)],
  ['columns', () => parseTables(`CREATE TABLE a (${numbered((n) => `c${n} int REFERENCES t${n},`)})`)],
  ['escapes in Prisma', () => read('a.prisma', `"${repeated('\\"')}`)],
  ['keys in Prisma', () => readPrisma(`model A {\n${repeated('@@id(')}\n}`)],
  ['escapes in CSS', () => readCss(`a { b: ${repeated("\\'")} }`)],
  ['items under a long key', () => readConfig(`{"${repeated('aA')}": [${repeated('1,')}1]}`, 'a.json')],
  ['addresses', () => redactSecrets(repeated('://:'))],
  ['digits and an open tag', () => escapeProse(`${repeated('1')} {@link ${repeated('a')}`)],
  [
    'backticks in a rule file',
    () => parseRules(`${repeated('`')}${repeated('a')}\`\n## Buttons\n**Discovered Sizes**: ${repeated('`')}`),
  ],
])('a long run of %s comes to an end', ([, work]) => {
  expect(work()).toBeDefined();
});

test('one huge word does not overflow the stack of a regular expression', () => {
  const word = `日${'a'.repeat(9_000_000)}`;
  const plan = { UNIVERSAL_PLANNING_STRUCTURE: { '9_implementation_checklist': [`[x] ${word}`] } };
  expect([
    validatePlan(plan, () => true).score,
    isSecretName(word),
    escapeProse(`\`${word}`).length,
    parseRules(`## ${word}`).size,
    parseRules(`## Buttons\n**Discovered Sizes**: ${word}`).size,
  ]).toEqual([0, false, word.length + 2, 0, 1]);
});
