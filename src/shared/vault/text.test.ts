import { expect, test } from 'vitest';
import { nfc } from './text.ts';

test('a long text is normalised, but an endless run of accents only in parts', () => {
  expect(nfc('e\u0301'.repeat(1000))).toBe('é'.repeat(1000));
  expect(nfc('\u0301\u0323'.repeat(500))).toBe(('\u0323'.repeat(50) + '\u0301'.repeat(50)).repeat(10));
});
