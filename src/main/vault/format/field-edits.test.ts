import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parse, parseDocument, stringify } from 'yaml';
import { madeOf, ODD_CHARS } from '../../../../test/support/messy-text.ts';
import { runs } from '../../../../test/support/seed.ts';
import { planFieldEdits } from './field-edits.ts';
import { fieldValue, readFrontMatter } from './front-matter.ts';
import { Lines, splitFileLines } from './lines.ts';

const KEYS = ['area', 'due', 'repo', 'note'];

const words = madeOf(
  ['Fix ', 'the shed ', 'a', ' ', '#', ' #', ': ', '- ', '"', "'", '\\', '[', '\n', '\t', 'é', 'due: x'],
  16,
);

/** A field as a YAML library writes it, in any style. */
const written = (key: string) =>
  fc
    .tuple(words, fc.constantFrom('PLAIN', 'QUOTE_DOUBLE', 'QUOTE_SINGLE', 'BLOCK_FOLDED', 'BLOCK_LITERAL'))
    .map(([value, defaultStringType]) =>
      stringify({ [key]: value.repeat(3) }, { defaultStringType, defaultKeyType: 'PLAIN' }),
    )
    // A bare value goes on past no blank line.
    .filter((text) => !/^\w+: [^"'>|].*\n(.+\n)*\n/.test(text));

const BY_HAND = [': x', ' : x  ', ':', ': ~', ': x # why', ': # why', ': "x" # why', ':\n  x', ':\n  "x"'];
const COMMENTED = [': x\n  # why', ': "x"\n\n    # why'];
const NESTED = [
  ':\n  - a\n\n  - b',
  ':\n- a\n# why\n- b',
  ':\n  due: x\n  # why\n  b: c',
  ': [a,\n  b]',
  ': {\n  due: x }',
];

const field = (key: string) =>
  fc.oneof(
    written(key),
    fc.constantFrom(...BY_HAND, ...COMMENTED, ...NESTED).map((rest) => `${key}${rest}\n`),
  );

const blocks = fc
  .shuffledSubarray(KEYS)
  .chain((keys) => fc.tuple(...keys.flatMap((key) => [field(key), fc.constantFrom('', '', '\n', '# A comment\n')])))
  .map((parts) => parts.join(''))
  .filter((block) => parseDocument(block).errors.length === 0);

const squeezed = (text: string | null) => text?.replace(/\s+/g, ' ').trim() || null;

test('a text in valid YAML is read as a YAML parser reads it, but for its line breaks', () => {
  const property = fc.property(blocks, fc.constantFrom('\n', '\r\n'), (block, ending) => {
    const frontMatter = readFrontMatter(`---\n${block}---\n`.replaceAll('\n', ending));
    const expected = parse(block) ?? {};
    for (const key of KEYS.filter((one) => expected[one] == null || typeof expected[one] === 'string'))
      expect(squeezed(fieldValue(frontMatter, key))).toBe(squeezed(expected[key] ?? null));
  });
  fc.assert(property, { numRuns: runs(500) });
});

function edited(text: string, key: string, value: string | null): string[] {
  const splices = planFieldEdits(readFrontMatter(text), new Lines(text), { [key]: value }).toReversed();
  return splices.reduce((all, { start, count, lines }) => all.toSpliced(start, count, ...lines), splitFileLines(text));
}

test('setting or removing a field leaves valid YAML in which nothing else has changed', () => {
  const values = fc.constantFrom(null, '2026-01-01', 'a: b # c');
  const property = fc.property(blocks, fc.constantFrom(...KEYS), values, (block, key, value) => {
    const after = edited(`---\n${block}---\n`, key, value).slice(1, -1);
    const tidied = (yaml: string) =>
      Object.fromEntries(
        Object.entries(parse(yaml) ?? {}).map(([name, one]) => [name, typeof one === 'string' ? one.trimEnd() : one]),
      );
    expect(tidied(`${after.join('\n')}\n`)).toEqual({ ...tidied(block), [key]: value ?? undefined });
  });
  fc.assert(property, { numRuns: runs(500) });
});

test.each([
  ['due: TBD\n  ask Ann', 'due', 'due: 2026-01-01\n  ask Ann'],
  ['type: habit\n\n  ask Bob', 'type', 'type: 2026-01-01\n\n  ask Bob'],
  [`due: 2025-01-01\n  ${'x'.repeat(70)}`, 'due', `due: 2026-01-01\n  ${'x'.repeat(70)}`],
  ['Completed: 40%', 'completed', 'Completed: 40%\ncompleted: 2026-01-01'],
  ['Due: 2025-01-01', 'due', 'Due: 2026-01-01'],
])("setting a key of %j keeps a person's own words", (block, key, after) => {
  expect(edited(`---\n${block}\n---`, key, '2026-01-01').slice(1, -1).join('\n')).toBe(after);
});

const LONG = `/${'folder/'.repeat(10)}`;

test.each([
  ['area: Home\nrepo: TBD\n  ask Ann\n\n  # or Bob\n', null, 'area: Home\n#  ask Ann\n\n# or Bob\n'],
  ['area: Home\nrepo: TBD\n  # why', null, 'area: Home\n  # why'],
  ['repo: TBD\n  # why\nnote: |\n  Text', null, '  # why\nnote: |\n  Text'],
  ['repo: TBD\n  ask\n    - Ann', null, '#  ask\n#    - Ann'],
  ['note: &a |\n  Text\nrepo: TBD\n  # why', null, 'note: &a |\n  Text\n# why'],
  ['note: |\n  Text\nrepo: TBD\n  # why', null, 'note: |\n  Text\n# why'],
  ['repo: TBD\n  ask Ann', LONG, `repo: ${LONG}\n#  ask Ann`],
  ['repo: TBD\n  ask Ann', '/a #1', 'repo: "/a #1"\n#  ask Ann'],
])('what stands below a key of %j joins no other value when that becomes %j', (block, value, after) => {
  expect(edited(`---\n${block}\n---`, 'repo', value).slice(1, -1).join('\n')).toBe(after);
});

test('in any block at all, a field that is set is read back, and the body stays', () => {
  const junk = madeOf(
    [
      'due',
      'Due',
      'title',
      ': ',
      ':',
      ' ',
      '\n',
      '\n',
      '\r',
      '\n  ',
      '"',
      "'",
      '\\',
      '|',
      '#',
      '- ',
      'x',
      ...ODD_CHARS,
    ],
    20,
  );
  const property = fc.property(junk, fc.constantFrom(null, '2026-01-01'), (block, due) => {
    const after = readFrontMatter(edited(`---\n${block}\n---\nBody`, 'due', due).join('\n'));
    expect([fieldValue(after, 'due'), after.body]).toEqual([due, 'Body']);
  });
  fc.assert(property, { numRuns: runs(1000) });
});
