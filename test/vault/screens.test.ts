import fc from 'fast-check';
import { expect, test } from 'vitest';
import type { Step } from '../../src/shared/vault/step-inputs.ts';
import { runs } from '../support/seed.ts';
import { DONE, HOME, INBOX, lines, list, openVault, PHONE, project, projectAt, TODAY, WAITING } from './support.ts';

const editing = (...steps: Step[]) => ({ steps, description: 'The edit' });

test('the mirror sends again only the part that changed', async () => {
  const { files, call } = openVault({
    [HOME]: list('- [ ] Sweep +a +b'),
    [INBOX]: lines('- [ ] 2026-03-02 Later', '- [ ] 2026-03-01 Earlier'),
    [projectAt('a')]: project('A'),
    [projectAt('b', 'incubator')]: project('B'),
  });
  const first = await call('mirror_vault');
  expect(first.lists.flatMap(({ items }) => items)).toMatchObject([
    { text: 'Sweep', projects: ['a', 'b'] },
    { text: 'Earlier' },
    { text: 'Later' },
  ]);
  const known = [...first.lists, ...first.shelves].map(({ version }) => version);

  files.write({ [PHONE]: list('- [ ] Ring'), [projectAt('c')]: project('C') });
  const second = await call('mirror_vault', { known });
  expect(second.lists.map(({ items }) => items?.map(({ text }) => text))).toEqual([undefined, ['Ring'], undefined]);
  expect(second.shelves.map(({ items }) => items?.map(({ title }) => title))).toEqual([['A', 'C'], undefined]);
});

test('the mirror and the weekly brief go by the review interval of the config', async () => {
  const { box, call } = openVault();
  const brief = async () => (await call('get_brief', { kind: 'weekly' })).markdown;
  expect(await brief()).toContain('Due for review');
  expect((await call('mirror_vault')).reviewDays).toBe(7);
  box.configure({ review_interval_days: 100 });
  expect((await call('mirror_vault')).reviewDays).toBe(100);
  expect(await brief()).not.toContain('Due for review');
});

test("a project's notes are found by filename, whatever another is titled", async () => {
  const { call, refusal } = openVault({
    [projectAt('a')]: project('b'),
    [projectAt('b', 'descoped')]: project('B', 'repo: ~/code'),
  });
  expect(await call('get_notes', { filename: 'b' })).toEqual({ body: '# Notes\n' });
  expect((await call('mirror_vault')).shelves.map(({ items }) => items[0].repo)).toEqual([null, '~/code']);
  expect(await refusal('get_notes', { filename: 'c' })).toBe("Project 'c' not found");
});

test('actions that move together keep their order and their notes, and a wait is dated anew', async () => {
  const { files, call, idOf } = openVault({
    [HOME]: list('- [ ] 2026-01-01 One @home', '  A note', '- [ ] Two', '- [ ] Stays'),
    [WAITING]: list('', '- [ ] Old'),
  });
  const moving = async (text: string): Promise<Step> => ({
    do: 'update',
    id: await idOf(text),
    context: '@waiting',
    date: TODAY,
  });
  await call('edit_vault', editing(await moving('One'), await moving('Two')));
  expect(files.read(WAITING)).toBe(
    list(`- [ ] ${TODAY} One @waiting`, '  A note', `- [ ] ${TODAY} Two @waiting`, '- [ ] Old'),
  );
  expect(files.read(HOME)).toBe(list('- [ ] Stays'));
});

test('if one step cannot be made, none is', async () => {
  const { refusal, idOf, actions } = openVault({
    [HOME]: list('- [ ] Parent', '  - [ ] Child', '- [ ] Left +a', '- [ ] +a'),
    [projectAt('a')]: project('A'),
  });
  const [parent, child] = [await idOf('Parent'), await idOf('Child')];
  const bare = (await actions()).at(-1)!.id;
  const tick: Step = { do: 'complete', id: child };
  expect(await refusal('edit_vault', editing(tick, { do: 'delete', id: 'gone' }))).toContain('has changed or is gone');
  expect(await refusal('edit_vault', editing(tick, { do: 'update', id: parent, context: '@phone' }))).toContain(
    'with its parent or sub-task',
  );
  expect(
    await refusal('edit_vault', editing(tick, { do: 'move_project', filename: 'a', folder: 'completed' })),
  ).toContain('Left');
  expect(await refusal('edit_vault', editing({ do: 'update', id: bare, project: null }))).toContain('no text');
});

test('undo gives back the place; redo makes a deleted file again, and declines once its lines have changed', async () => {
  const { files, call, refusal, idOf } = openVault({ [HOME]: list('- [ ] Move house', '  By June') });
  const place = { link: '#/inbox', row: 'one' };
  const from = await idOf('Move house');
  const step: Step = {
    do: 'create_project',
    from,
    title: 'Move house',
    area: 'Health',
    type: 'standard',
    folder: 'active',
  };
  expect(await call('edit_vault', { ...editing(step), place })).toEqual({ created: 'move-house' });
  const made = files.snapshot();
  expect(await call('undo')).toEqual({ undone: 'The edit', place });
  expect(files.exists(projectAt('move-house'))).toBe(false);
  expect(await call('redo')).toEqual({ redone: 'The edit', place });
  expect(files.snapshot()).toEqual(made);

  await call('undo');
  files.write({ [HOME]: list('- [ ] Move flat') });
  expect(await refusal('redo')).toContain('Cannot redo "The edit"');
  expect(await refusal('redo')).toContain('Nothing to redo');
});

test('a new edit ends what could be redone', async () => {
  const { call, refusal } = openVault();
  await call('capture', { text: 'One' });
  await call('undo');
  await call('capture', { text: 'Two' });
  expect(await refusal('redo')).toContain('Nothing to redo');
});

test('any bulk edit loses no action, undoes to the byte and redoes to the byte', async () => {
  const fates = ['stay', 'complete', 'delete', 'due', '@phone', '@waiting'] as const;
  const task = fc.record({ fate: fc.constantFrom(...fates), below: fc.constantFrom('', '\n  A note', '\n') });
  const property = fc.asyncProperty(
    fc.array(task, { minLength: 1, maxLength: 8 }),
    fc.constantFrom('\n', '\r\n'),
    async (tasks, ending) => {
      const home = list(...tasks.map(({ below }, n) => `- [ ] Task ${n}${below}`), '- [ ] Last').replaceAll(
        '\n',
        ending,
      );
      const { files, call, actions, texts } = openVault({ [HOME]: home, [PHONE]: list('', '') });
      const steps = (await actions()).flatMap(({ id }, n): Step | [] => {
        const fate = tasks[n]?.fate ?? 'due';
        if (fate === 'stay') return [];
        if (fate === 'complete' || fate === 'delete') return { do: fate, id };
        return { do: 'update', id, ...(fate === 'due' ? { due: TODAY } : { context: fate }) };
      });
      const before = files.snapshot();
      await call('edit_vault', editing(...steps));
      const after = files.snapshot();
      const named = (isWanted: (fate: string) => boolean) =>
        tasks.flatMap(({ fate }, n) => (isWanted(fate) ? `Task ${n}` : []));
      expect((await texts()).sort()).toEqual(['Last', ...named((fate) => fate !== 'complete' && fate !== 'delete')]);
      expect(files.read(DONE).match(/Task \d/g) ?? []).toEqual(named((fate) => fate === 'complete'));

      for (const [name, snapshot] of [
        ['undo', before],
        ['redo', after],
        ['undo', before],
      ] as const) {
        await call(name);
        expect(files.snapshot()).toEqual(snapshot);
      }
    },
  );
  await fc.assert(property, { numRuns: runs(25) });
});

test('a step goes to the project with that filename, whatever another is titled', async () => {
  const { files, call } = openVault({ [projectAt('a')]: project('b'), [projectAt('b')]: project('B') });
  await call('edit_vault', editing({ do: 'update_project', filename: 'b', due: TODAY }));
  await call('edit_vault', editing({ do: 'move_project', filename: 'b', folder: 'incubator' }));
  expect(files.read(projectAt('a'))).toBe(project('b'));
  expect(files.read(projectAt('b', 'incubator'))).toBe(project('B', `due: ${TODAY}`));
});

test('several actions are reopened into a list that begins with a blank line', async () => {
  const { files, call } = openVault({
    [HOME]: list('', '- [ ] Old'),
    [DONE]: list('- [x] 2026-03-01 One @home', '- [x] 2026-03-01 Two @home'),
  });
  const { actions } = await call('list_completed_actions');
  await call('edit_vault', editing(...actions.map(({ id }): Step => ({ do: 'reopen', id }))));
  expect(files.read(HOME)).toBe(list('- [ ] One @home', '- [ ] Two @home', '- [ ] Old'));
});

test('an action leaves the project that is being closed, though that is its second', async () => {
  const { files, call, idOf } = openVault({
    [HOME]: list('- [ ] Practise +a +b'),
    [projectAt('a')]: project('A'),
    [projectAt('b')]: project('B'),
  });
  const leaving: Step = { do: 'update', id: await idOf('Practise'), leave_project: 'b' };
  await call('edit_vault', editing(leaving, { do: 'move_project', filename: 'b', folder: 'completed' }));
  expect([files.read(HOME), files.exists(projectAt('b', 'completed'))]).toEqual([list('- [ ] Practise +a'), true]);
});
