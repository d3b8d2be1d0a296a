import { expect, test } from 'vitest';
import { sandbox } from '../../../../test/support/sandbox.ts';
import { systemClock } from '../../platform/system/clock.ts';
import { openHome } from '../../platform/system/home.ts';
import { VaultStore } from './store.ts';

/** Adds a line to a note, while an editor appends to it during each of the first `saves` attempts. */
function editAgainstEditor(saves: number) {
  const { vault, env } = sandbox();
  vault.write({ 'note.md': 'Old\n' });
  let attempt = 0;
  const edited = new VaultStore({ home: openHome(env), clock: systemClock }).edit(({ drafts }) => {
    drafts.open(vault.path('note.md')).splice({ start: 0, count: 0, lines: ['Tarmac'] });
    if (attempt++ < saves) vault.write({ 'note.md': `${vault.read('note.md')}Editor\n` });
  });
  return { vault, edited };
}

test('a save made in the middle of an edit is kept, and so is the edit', async () => {
  const { vault, edited } = editAgainstEditor(2);
  await edited;
  expect(vault.snapshot()).toEqual({ 'note.md': 'Tarmac\nOld\nEditor\nEditor\n' });
});

test('an edit gives way to a program that never stops saving', async () => {
  const { vault, edited } = editAgainstEditor(Infinity);
  await expect(edited).rejects.toMatchObject({ code: 'conflict' });
  expect(vault.snapshot()).toEqual({ 'note.md': expect.stringMatching(/^Old\n(Editor\n)+$/) });
});
