import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parse, stringify } from 'yaml';
import { runs } from '../../../../test/support/seed.ts';
import { fieldValue, readFrontMatter, renderFrontMatter } from './front-matter.ts';

const read = (block: string, key: string) => fieldValue(readFrontMatter(`---\n${block}\n---\n`), key);

test.each([
  ['due: 2026-01-01 # before winter', 'due', '2026-01-01'],
  ['due: 2026-01-01 #', 'due', '2026-01-01'],
  ['Due :   2026-01-01  ', 'due', '2026-01-01'],
  ['due:', 'due', null],
  ['due: null', 'due', null],
  ['supplier:\n  due: 2026-01-01', 'due', null],
  ['title: Taxes: box #2', 'title', 'Taxes: box #2'],
  ["title: 'Jo''s' # hers", 'title', "Jo's"],
  ['title: "Caf\\xE9 \\U0001F389"', 'title', 'Café 🎉'],
  ['title: "Half \\\n  \\ way"', 'title', 'Half  way'],
  ['title: >-\n  Two\n  lines', 'title', 'Two lines'],
  ['title: "Half\\ \n  way"', 'title', 'Half  way'],
  [`title: ${'Long '.repeat(14)}one\n  wrapped\n  # why`, 'title', `${'Long '.repeat(14)}one wrapped`],
  ['title: Short\n  a remark', 'title', 'Short'],
  ['title: Shed\n  due: 2026-01-01', 'title', 'Shed'],
  ['repo:\n  ~/code', 'repo', '~/code'],
  ['due: 2026-01-01\n  ask Jo first', 'due', '2026-01-01'],
  ['title: "Quoted" and not', 'title', '"Quoted" and not'],
  ['repo: "C:\\Users\\jo"', 'repo', 'C:\\Users\\jo'],
])('%j gives %s as %j', (block, key, value) => {
  expect(read(block, key)).toBe(value);
});

test.each([
  ['\uFEFF--- \r\na: b\r\n---\t\r\nText', 'present', 'Text'],
  ['---\na: b --- c\n---', 'present', ''],
  ['\n---\na: b\n---\n', 'absent', '\n---\na: b\n---\n'],
  ['---\na: b\n----\n', 'unclosed', '---\na: b\n----\n'],
])('in %j the front matter is %s', (text, status, body) => {
  expect(readFrontMatter(text)).toMatchObject({ status, body });
});

test('a block of over 3 million characters counts as never closed', () => {
  const statusAt = (length: number) => readFrontMatter(`---\na: ${'b'.repeat(length)}\n---\n`).status;
  expect([statusAt(2_999_000), statusAt(3_000_000)]).toEqual(['present', 'unclosed']);
});

const values = fc.oneof(
  fc.string({ minLength: 1 }),
  fc.string({ unit: 'binary', minLength: 1 }),
  fc.constantFrom('null', 'No', '1e3', '0x1F', '12:30', '- a', 'a\n---\nb: c'),
);

test('a written value is the same to Tarmac and to a YAML parser', () => {
  const property = fc.property(values, (area) => {
    const block = renderFrontMatter({ area });
    expect(fieldValue(readFrontMatter(block), 'area')).toBe(area);
    for (const version of ['1.1', '1.2'] as const) expect(parse(block.slice(4, -4), { version })).toEqual({ area });
  });
  fc.assert(property, { numRuns: runs(500) });
});

test('a value that a YAML library quoted and wrapped is read as it was', () => {
  const sentences = fc.array(fc.string({ unit: 'grapheme', minLength: 1 }), { minLength: 1, maxLength: 12 });
  const property = fc.property(sentences, fc.constantFrom('QUOTE_DOUBLE', 'QUOTE_SINGLE'), (words, quotes) => {
    const area = words.join(' ');
    const block = stringify({ area }, { defaultStringType: quotes, defaultKeyType: 'PLAIN', lineWidth: 40 });
    expect(read(block, 'area')).toBe(area);
  });
  fc.assert(property, { numRuns: runs(500) });
});
