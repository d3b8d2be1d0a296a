import { expect, test } from 'vitest';
import { isSameText } from './settling.ts';

test.each([
  ['(A) Pay', 'Pay', '2026-01-02', true],
  ['(A) 2026-01-02 Pay', 'Pay', '2026-01-02', true],
  ['(A) 2026-05-01 Pay ⏫', '2026-05-01 Pay', '2026-01-02', true],
  ['Pay', 'Pay', null, true],
  ['(A) Pay', 'Pay twice', null, false],
  ['2026-05-01 Pay', 'Pay', '2026-01-02', false],
])(
  'a hand-off that stored %j, for a line that now reads %j and is dated %s: the same is %s',
  (stored, text, date, same) => {
    expect(isSameText(stored, { text, date })).toBe(same);
  },
);
