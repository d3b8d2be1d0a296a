import fs from 'node:fs';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { scratchFolder } from '../../../test/support/sandbox.ts';
import { TarmacError } from '../../shared/errors.ts';
import { MB } from '../../shared/limits.ts';
import { createCallLog, createInvoke, implement } from './index.ts';

function registry(run: (input) => unknown, log = () => {}) {
  const input = z.object({ text: z.string().optional(), due: z.string().nullable().optional() });
  const { tool: operation } = implement([{ name: 'tool', input }], { tool: run });
  const invoke = createInvoke({ find: async () => operation, log, clock: { now: () => new Date() }, insideRun: false });
  return (given: unknown) => invoke('tool', given, { caller: { door: 'mcp' } });
}

test('null means "not given", unless the contract gives it a meaning', async () => {
  expect(await registry((input) => input)({ text: null, due: null })).toEqual({ ok: true, value: { due: null } });
});

test.for([
  [new TarmacError('blocked', 'Open actions'), 'blocked'],
  [Object.assign(new Error('read-only'), { code: 'EROFS' }), 'permission_denied'],
  [Object.assign(new Error('no space'), { code: 'ENOSPC' }), 'io_error'],
  [new TypeError('a bug'), 'internal'],
])('%s becomes the failure %s, with its message and no stack', async ([error, code]) => {
  const outcome = await registry(() => Promise.reject(error))({});
  expect(outcome).toEqual({ ok: false, error: { code, message: expect.stringMatching(`${error.message}$`) } });
});

test('the log keeps one older file, and one that cannot be written fails no call', async () => {
  const folder = scratchFolder().write({ 'calls.jsonl': 'x'.repeat(5 * MB), file: '' });
  await registry(() => 1, createCallLog(folder.path('calls.jsonl')))({});
  expect([fs.statSync(folder.path('calls.jsonl.1')).size, JSON.parse(folder.read('calls.jsonl')).tool]).toEqual([
    5 * MB,
    'tool',
  ]);
  expect((await registry(() => 1, createCallLog(folder.path('file/calls.jsonl')))({})).ok).toBe(true);
});
