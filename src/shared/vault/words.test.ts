import fc from 'fast-check';
import { expect, test } from 'vitest';
import { runs } from '../../../test/support/seed.ts';
import { parseLine, partsFromWords } from './line.ts';
import { readWords } from './words.ts';

const RUN = '01JGZ8X5N3T7V9W2Y4A6B8C0DE';

const read = (body: string) => readWords(body, (filename) => filename === '2027');

test.each([
  ['2026-01-02 Book  the hall @phone +party', { date: '2026-01-02', text: 'Book the hall', projects: ['party'] }],
  ['Meet on 2026-01-02', { date: null, text: 'Meet on 2026-01-02' }],
  ['Mail jo@example.org on C++, 2+2 and +44', { text: 'Mail jo@example.org on C++, 2+2 and +44', contexts: [] }],
  ['Plan\u00a0+2027\u00a0@дом', { text: 'Plan', projects: ['2027'], contexts: ['@дом'] }],
  ['Pay due:2026-02-30 defer:2026-02-01', { text: 'Pay due:2026-02-30', due: null, defer: '2026-02-01' }],
  ['Pay 🗓\uFE0F 2026-02-01 🛫2026-01-20 📅 soon', { text: 'Pay 📅 soon', due: '2026-02-01', defer: '2026-01-20' }],
  ['Water rec:+2w rec:often', { text: 'Water rec:often', rec: '+2w' }],
  [`Fix npm run:build run:${RUN}`, { text: 'Fix npm run:build', run: RUN }],
  [
    'Pay [[Call  @john [2] +tax 📅 2026-02-01]] +shed',
    { text: 'Pay [[Call @john [2] +tax 📅 2026-02-01]]', contexts: [], projects: ['shed'], due: null },
  ],
  ['Type [[ @desk [[Note]]', { text: 'Type [[ [[Note]]', contexts: ['@desk'] }],
])('%j is read as %j', (body, parts) => {
  expect(partsFromWords(read(body).words)).toMatchObject(parts);
});

test('the words of any line join up to that line', () => {
  const piece = fc.constantFrom(
    ' ',
    '\t',
    '\u00a0',
    'a',
    '@',
    '+',
    '📅',
    '✅',
    '\uFE0F',
    '2026-01-02',
    'due:',
    '[[',
    ']]',
  );
  const property = fc.property(fc.string({ unit: piece }), (body) => {
    const { words, end } = read(body);
    expect(words.map(({ gap, source }) => gap + source).join('') + end).toBe(body);
  });
  fc.assert(property, { numRuns: runs(1000) });
});

test('past 10,000 words, the rest of a line is text', () => {
  const body = `${'a '.repeat(9999)}@home  @phone b `;
  const { words, end } = read(body);
  expect(partsFromWords(words)).toMatchObject({ contexts: ['@home'], text: `${'a '.repeat(9999)}@phone b` });
  expect(words.map(({ gap, source }) => gap + source).join('') + end).toBe(body);
});

test('the short way of reading a plain line gives what its words give', () => {
  const pieces =
    ' | | |  |Mop|é|@|+|home|2027|44|2026-03-11|2026-02-30|due:|DEFER:|rec:|2w|pri:|low|(A)|:|]|\\|\u00a0|\u00ad|[[|]]|📅'.split(
      '|',
    );
  const body = fc.array(fc.constantFrom(...pieces, `run:${RUN}`), { maxLength: 9 }).map((all) => all.join(''));
  fc.assert(
    fc.property(body, (text) => {
      expect(parseLine(text, (filename) => filename === '2027')).toEqual(partsFromWords(read(text).words));
    }),
    { numRuns: runs(3000) },
  );
});
