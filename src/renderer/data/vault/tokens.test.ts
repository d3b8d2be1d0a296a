import { expect, test } from 'vitest';
import type { Vault } from './items.ts';
import { parseTypedLine } from './tokens.ts';

const vault = { contexts: ['@home', '@phone'], projects: [{ filename: 'garden' }] } as Vault;

test.each([
  ['Dig @Home +garden due:fri', { text: 'Dig', context: '@home', project: 'garden', due: '2026-03-06' }],
  ['Stay @home all day defer:2w', { text: 'Stay @home all day', context: '@home', defer: '2026-03-18' }],
  ['Ask @maria about +VAT due:soon', { text: 'Ask @maria about +VAT due:soon' }],
  ['Either @home @phone', { text: 'Either @phone', context: '@home' }],
  ['  @waiting ', { text: '', context: '@waiting' }],
])('on Wednesday 4 March 2026, "%s" is read', (line, read) => {
  expect(parseTypedLine(line, vault, '2026-03-04')).toEqual(read);
});
