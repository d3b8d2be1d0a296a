// An editor that saves at the worst moment of an edit.
import fs from 'node:fs';
import { afterEach, expect, test, vi } from 'vitest';
import { DONE, HOME, list, openVault, project, projectAt, TODAY } from './support.ts';

afterEach(() => void vi.restoreAllMocks());

/** Saves once, as the edit flushes the first of its files that it has renamed into place. */
function saveBetweenFiles(save: () => void) {
  const { fsyncSync } = fs;
  const spy = vi.spyOn(fs, 'fsyncSync').mockImplementation((descriptor) => {
    if (!fs.fstatSync(descriptor).isDirectory()) return fsyncSync(descriptor);
    spy.mockRestore();
    save();
  });
}

test('a save between the two files of a move is kept, and so is the move', async () => {
  const { files, call, idOf } = openVault({ [HOME]: list('- [ ] Sweep') });
  const id = await idOf('Sweep');
  saveBetweenFiles(() => files.write({ [HOME]: list('- [ ] Sweep', '- [ ] Dust') }));
  await call('complete_action', { id });
  expect([files.read(HOME), files.read(DONE)]).toEqual([list('- [ ] Dust'), list(`- [x] ${TODAY} Sweep`)]);
});

test('if that save rewords the action, the move is taken back', async () => {
  const { files, call, idOf } = openVault({ [HOME]: list('- [ ] Sweep') });
  const id = await idOf('Sweep');
  saveBetweenFiles(() => files.write({ [HOME]: list('- [ ] Sweep and dust') }));
  await expect(call('complete_action', { id })).rejects.toMatchObject({ code: 'line_changed' });
  expect([files.read(HOME), files.read(DONE)]).toEqual([list('- [ ] Sweep and dust'), list()]);
});

test('taking it back loses no save of the other file', async () => {
  const { files, call, idOf } = openVault({ [HOME]: list('- [ ] Sweep') });
  const id = await idOf('Sweep');
  const saved = { [HOME]: list('- [ ] Sweep and dust'), [DONE]: list('- [x] Mop') };
  saveBetweenFiles(() => files.write(saved));
  await expect(call('complete_action', { id })).rejects.toMatchObject({ code: 'line_changed' });
  expect(files.snapshot()).toMatchObject(saved);
});

test('a project that is saved as it moves takes the save with it', async () => {
  const { files, call } = openVault({ [projectAt('shed')]: project('Shed') });
  saveBetweenFiles(() => fs.appendFileSync(files.path(projectAt('shed')), 'Mine\n'));
  await call('move_project_to_incubator', { title: 'Shed' });
  expect(files.read(projectAt('shed', 'incubator'))).toBe(`${project('Shed')}Mine\n`);
  expect(files.exists(projectAt('shed'))).toBe(false);
});

test.each([
  ['add_action', { text: 'Fresh', context: '@home' }, /Fresh.*Sweep/s],
  ['search_actions', { query: 'Sweep' }, /"action_text": ?"Sweep"/],
] as const)('%s waits for an editor that has emptied the list in order to write it', async (tool, input, expected) => {
  const { files, text } = openVault({ [HOME]: '' });
  vi.spyOn(Date, 'now').mockReturnValue(Math.ceil(fs.statSync(files.path(HOME)).ctimeMs));
  // The editor is on this very thread, so a call that blocked it would never see the save.
  const { statSync } = fs;
  const looks = vi.spyOn(fs, 'statSync').mockImplementation((file, options) => {
    if (file === files.path(HOME)) {
      looks.mockRestore();
      setImmediate(() => files.write({ [HOME]: '- [ ] Sweep' }));
    }
    return statSync(file, options);
  });
  expect((await text(tool, input)) + files.read(HOME)).toMatch(expected);
});
