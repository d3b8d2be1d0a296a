import fc from 'fast-check';
import { expect, test } from 'vitest';
import { madeOf, ODD_CHARS, ODD_SPACES } from '../../../test/support/messy-text.ts';
import { runs } from '../../../test/support/seed.ts';
import { isDay } from '../days.ts';
import { TarmacError } from '../errors.ts';
import { ActionLine, partsFromWords } from './line.ts';
import { successorDates } from './recurrence.ts';
import { readWords } from './words.ts';

const TODAY = '2026-03-11';
const RUN = '01JGZ8X5N3T7V9W2Y4A6B8C0DE';

const WORDS = [
  'Pay',
  'jo@example.org',
  '+44',
  '+2027',
  '^block',
  'est:2h',
  '[[A note]]',
  '[[',
  ']]',
  '@',
  '+',
  '📅 soon',
];
const MEANINGS = ['@home', '@phone', '+shed', '+fence', 'rec:+1m', `run:${RUN}`, '2026-01-02', '2026-02-30'];
const DATES = ['due:2026-02-01', 'DEFER:2026-01-20', '📅 2026-04-01', '🛫2026-03-20', '✅\uFE0F 2026-03-01', 'due:'];

const PRIORITIES = ['pri:low', '(A)', '(D)', '⏫', '🔽\uFE0F'];

const bodies = madeOf(
  [
    ...[...WORDS, ...MEANINGS, ...DATES, ...PRIORITIES].flatMap((word) => [word, `${word} `, ` ${word} `]),
    ...ODD_SPACES,
    ...ODD_CHARS,
  ],
  8,
).filter((body) => /^\S/.test(body));

const isProject = (filename: string) => filename === '2027';
const read = (body: string) => partsFromWords(readWords(body, isProject).words);

const EDITS: Record<string, (line: ActionLine) => ActionLine> = {
  due: (line) => line.set('due', '2030-01-01'),
  noDue: (line) => line.set('due', null),
  defer: (line) => line.set('defer', '2029-01-01'),
  priority: (line) => line.set('priority', 'medium'),
  noPriority: (line) => line.set('priority', null),
  rewordWithPriority: (line) => line.setText('(B) Pay them'),
  rewordAfterLink: (line) => line.setText('Pay [[A note]] now'),
  date: (line) => line.set('date', '2028-01-01'),
  run: (line) => line.set('run', RUN),
  reopen: (line) => line.remove('run').remove('done'),
  move: (line) => line.retag('context', '@home', '@phone'),
  untag: (line) => line.replaceTag('project', 'shed', null),
  file: (line) => line.retag('project', 'shed', 'party').makeFirstProject('party'),
  reword: (line) => line.setText('Pay them'),
};

test('an edited line is read back as the edit meant it', () => {
  const edits = fc.array(fc.constantFrom(...Object.keys(EDITS)), { minLength: 1, maxLength: 3 });
  const property = fc.property(bodies, edits, (body, names) => {
    const line = new ActionLine(body, { isProject, today: TODAY });
    for (const name of names) EDITS[name]?.(line);
    const { date, ...meant } = line.parts;
    const found = read(line.toString());
    expect(found).toMatchObject(meant);
    expect([date, date ?? TODAY]).toContain(found.date);
  });
  fc.assert(property, { numRuns: runs(2000) });
});

test('a line that is not edited keeps every character', () => {
  const property = fc.property(bodies, (body) => {
    expect(new ActionLine(body, { isProject, today: TODAY }).toString()).toBe(body);
  });
  fc.assert(property, { numRuns: runs(500) });
});

test('a successor has real dates, later than those it counts from, or none is made', () => {
  const days = fc.oneof(
    fc.constantFrom('0000-01-01', '0099-12-31', '2024-02-29', '2026-01-31', '9999-12-31'),
    fc
      .date({ min: new Date(0), max: new Date('2100'), noInvalidDate: true })
      .map((date) => date.toISOString().slice(0, 10)),
  );
  const counts = fc.oneof(fc.integer({ min: 1, max: 13 }), fc.integer({ min: 1, max: 9999 }));
  const recs = fc.tuple(fc.constantFrom('', '+'), counts, fc.constantFrom(...'dwmy')).map((parts) => parts.join(''));
  const property = fc.property(recs, fc.option(days), fc.option(days), days, (rec, due, defer, completed) => {
    let next: ReturnType<typeof successorDates>;
    try {
      next = successorDates({ ...read(''), rec, due, defer }, completed);
    } catch (error) {
      return void expect(error).toBeInstanceOf(TarmacError);
    }
    expect([next?.due ?? '', next?.defer ?? TODAY].every(isDay)).toBe(true);
    expect(String(next?.due) > (rec.startsWith('+') ? (due ?? completed) : completed)).toBe(true);
  });
  fc.assert(property, { numRuns: runs(1000) });
});
