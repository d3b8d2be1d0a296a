// Windows refuses a rename while another program has the file open.
import fs from 'node:fs';
import { beforeEach, expect, test, vi } from 'vitest';
import { writeAtomically } from '../../src/main/platform/files/atomic-file.ts';
import * as system from '../../src/main/platform/system/os.ts';
import { sandbox } from '../support/sandbox.ts';
import { HOME, list, openVault } from './support.ts';

beforeEach(() => void vi.spyOn(system, 'IS_WINDOWS', 'get').mockReturnValue(true));

/** Refuses every rename. The other program is on this very thread, so a wait that blocked it would never end. */
function holdOpen(release?: () => void) {
  const spy = vi.spyOn(fs, 'renameSync').mockImplementation(() => {
    if (release)
      setImmediate(() => {
        spy.mockRestore();
        release();
      });
    throw Object.assign(new Error('EPERM: operation not permitted, rename'), { code: 'EPERM', syscall: 'rename' });
  });
}

test('a refused write lands once the file is free, and before any later one', async () => {
  const { repo } = sandbox();
  let later: Promise<void> | undefined;
  holdOpen(() => {
    later = writeAtomically(repo.path('a'), 'second');
  });
  await writeAtomically(repo.path('a'), 'first');
  await later;
  expect(repo.snapshot()).toEqual({ a: 'second' });
});

test('an edit keeps what the other program saved while it held the list', async () => {
  const { files, call, texts } = openVault({ [HOME]: list('- [ ] Sweep') });
  holdOpen(() => files.write({ [HOME]: list('- [ ] Sweep', '- [ ] Dust') }));
  await call('add_action', { text: 'Mop', context: '@home' });
  expect(await texts()).toEqual(['Mop', 'Sweep', 'Dust']);
});

test('an edit of a list that is never let go fails, and changes nothing', async () => {
  const { refusal } = openVault({ [HOME]: list('- [ ] Sweep') });
  holdOpen();
  expect(await refusal('add_action', { text: 'Mop', context: '@home' })).toMatch(/^Permission denied: EPERM/);
});
