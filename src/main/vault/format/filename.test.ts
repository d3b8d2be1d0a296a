import { expect, test } from 'vitest';
import { filenameFromTitle } from './filename.ts';

test.each([
  ['Café: Q&A (2026)', 'cafe-q-a-2026'],
  ["Don't", 'don-t'],
  ['Don’t', 'dont'],
  ['Большой ремонт', 'большой-ремонт'],
  ['Große Tour', 'große-tour'],
  ['한국어 공부', '한국어-공부'],
  ['../../etc', 'etc'],
  ['🎉 !!!', ''],
])('%s is filed as "%s"', (title, filename) => {
  expect(filenameFromTitle(title)).toBe(filename);
});
