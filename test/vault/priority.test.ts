import { expect, test } from 'vitest';
import { HOME, INBOX, lines, list, openVault, TODAY } from './support.ts';

test.each([
  ['Pay pri:high', 'Pay', 'high'],
  ['Pay PRI:Medium @home', 'Pay', 'medium'],
  ['Pay pri:urgent', 'Pay pri:urgent', null],
  ['(A) Pay', 'Pay', 'high'],
  ['2026-01-02 (B) Pay', 'Pay', 'medium'],
  ['(C) 2026-01-02 Pay', 'Pay', 'low'],
  ['@home (Z) Pay', 'Pay', 'low'],
  ['Pick (A) or (B)', 'Pick (A) or (B)', null],
  ['(a) Pay', '(a) Pay', null],
  ['Pay 🔺', 'Pay', 'high'],
  ['Pay ⏫\uFE0F 📅 2026-04-01', 'Pay', 'high'],
  ['Pay 🔼', 'Pay', 'medium'],
  ['Pay 🔽', 'Pay', 'low'],
  ['Pay\u00a0⏬', 'Pay', 'low'],
  ['Replace the 🔽 icon with 🔼 in the menu @home', 'Replace the 🔽 icon with 🔼 in the menu', null],
  ['Draw the 🔽 🔼 buttons', 'Draw the 🔽 🔼 buttons', null],
  ['Pay ⏫ 🔁 every week #bills', 'Pay 🔁 every week #bills', 'high'],
  ['(B) Pay pri:low', 'Pay', 'medium'],
  ['Read [[⏫ first]]', 'Read [[⏫ first]]', null],
])('%j has the text %j and the priority %s', async (body, text, priority) => {
  const { actions } = openVault({ [HOME]: list(`- [ ] ${body}`) });
  expect(await actions()).toMatchObject([{ text, priority }]);
});

test.each([
  ['Pay @home due:2026-04-01 rec:1w', { priority: 'low' }, 'Pay @home due:2026-04-01 pri:low rec:1w'],
  ['Pay 📅 2026-04-01 ^id', { priority: 'low' }, 'Pay pri:low 📅 2026-04-01 ^id'],
  ['Pay PRI:high', { priority: 'low' }, 'Pay PRI:low'],
  ['(A) 2026-01-02 Pay', { priority: 'low' }, '(C) 2026-01-02 Pay'],
  ['(F) Pay', { priority: 'low' }, '(F) Pay'],
  ['Pay 🔺', { priority: 'medium', due: '2026-04-01' }, 'Pay due:2026-04-01 🔼'],
  ['(A) Pay ⏫', { priority: null }, 'Pay'],
  ['(A) Pay', { text: 'Pay the rent' }, '(A) Pay the rent'],
  ['Pay ⏫ [[Rent]] ^id', { text: 'Pay the rent ^id' }, 'Pay the rent ⏫ ^id'],
  ['Fix the 🔽 icon 🔼', { priority: null }, 'Fix the 🔽 icon'],
  ['(A) @home', { text: 'Pay' }, '(A) Pay @home'],
  ['Pay pri:low', { text: '(A) Pay' }, '(A) Pay'],
] as const)('%j updated with %j becomes %j', async (before, changes, after) => {
  const { actions, call, files } = openVault({ [HOME]: list(`- [ ] ${before}`) });
  await call('update_action', { id: (await actions())[0]!.id, ...changes });
  expect(files.read(HOME)).toBe(list(`- [ ] ${after}`));
});

test('it is added, captured, searched for, refused if unknown, and inherited by a successor', async () => {
  const { call, files, idOf, refusal } = openVault({ [HOME]: list('- [ ] (B) Water rec:1w') });
  await call('complete_action', { id: await idOf('Water') });
  await call('add_action', { text: 'Pay', context: '@home', priority: 'high' });
  expect(files.read(HOME)).toBe(
    list(`- [ ] ${TODAY} Pay @home pri:high`, `- [ ] ${TODAY} (B) Water due:2026-03-18 rec:1w`),
  );
  expect((await call('capture', { text: 'Think pri:LOW' })).action).toMatchObject({ text: 'Think', priority: 'low' });
  expect((await call('search_actions', { query: 'water' })).matches).toMatchObject([{ priority: 'medium' }]);
  expect(await refusal('add_action', { text: 'Pay', context: '@home', priority: 'urgent' })).toMatch(/priority.*high/);
});

test('a task that 0.1.0 imported, with its priority as text, is not imported again once it is gone', async () => {
  const { box, call, files } = openVault();
  box.user.write({ 'todo.txt': lines('(A) 2026-01-02 Pay the rent') });
  const importing = () => call('import_tasks', { path: box.user.path('todo.txt'), confirm: true });
  await importing();
  const [ledger] = Object.entries(box.home.snapshot()).filter(([name]) => name.endsWith('imported'));
  // As 0.1.0 recorded it.
  expect(String(ledger![1])).toBe('3c31cfdbfbf78935');
  files.write({ [INBOX]: '' });
  expect(await importing()).toMatchObject({ added: 0 });
});
