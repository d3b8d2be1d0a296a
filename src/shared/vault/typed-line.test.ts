import { expect, test } from 'vitest';
import { createLineContext } from './steps.ts';
import { expandShorthand, findUnreadFields, splitTypedLine } from './typed-line.ts';

const listRefs = ['@home', '@phone', '@waiting'].map((context) => ({
  filePath: `${context}.md`,
  context,
  state: 'next',
}));
const vault = createLineContext({ listRefs, projects: [{ filename: 'garden' }] }, '2026-03-04');

test.each([
  ['Dig @Home +garden due:fri', { text: 'Dig', context: '@home', project: 'garden', due: '2026-03-06' }],
  ['Stay @home all day defer:2w', { text: 'Stay @home all day', context: '@home', defer: '2026-03-18' }],
  ['Ask @maria about +VAT due:soon', { text: 'Ask @maria about +VAT due:soon' }],
  ['Water rec:2W', { text: 'Water', rec: '2w' }],
  ['Either @home @phone', { text: 'Either @phone', context: '@home' }],
  ['  @waiting ', { text: '', context: '@waiting' }],
])('on Wednesday 4 March 2026, "%s" is read', (line, read) => {
  expect(splitTypedLine(line, vault)).toEqual(read);
});

test('shorthand is written out, and what cannot be read stays and is pointed out', () => {
  const line = expandShorthand('Pay  DUE:fri defer:soon rec:often npm run:build', '2026-03-04');
  expect(line).toBe('Pay  due:2026-03-06 defer:soon rec:often npm run:build');
  expect(findUnreadFields('Pay defer:soon rec:often npm run:build due:').map(({ word }) => word)).toEqual([
    'defer:soon',
    'rec:often',
  ]);
});
