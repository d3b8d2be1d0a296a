import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import {
  DONE,
  HOME,
  INBOX,
  lines,
  list,
  openVault,
  PHONE,
  project,
  projectAt,
  RUN,
  TODAY,
  WAITING,
} from './support.ts';

const SHED = { [projectAt('shed')]: project('Shed') };

describe('reading', () => {
  test('lists come by file name, then waiting, deferred and incubating; the inbox and finished work stay out', async () => {
    const { actions } = openVault({
      '00k-next-actions/@incubating.md': list('- [ ] Pond'),
      '00k-next-actions/contexts/errands.md': list('- [ ] Milk'),
      '00k-next-actions/contexts/.hidden.md': list('- [ ] Hidden'),
      [WAITING]: list('- [ ] Quote'),
      [HOME]: list('- [ ] Sweep', '## deferred', '> 1. [/] Paint @garden', '# Other', '- [x] Mop', '- [ ] Dust'),
      [INBOX]: list('- [ ] Loose'),
      [DONE]: list('- [ ] Stray'),
    });
    expect((await actions()).map(({ text, context, state }) => [text, context, state])).toEqual([
      ['Sweep', '@home', 'next'],
      ['Paint', '@garden', 'deferred'],
      ['Dust', '@home', 'next'],
      ['Milk', '@errands', 'next'],
      ['Quote', '@waiting', 'waiting'],
      ['Pond', '@incubating', 'incubating'],
    ]);
  });

  test('no-break spaces serve as spaces, inside the box too', async () => {
    const { actions } = openVault({ [HOME]: list('- [ ] Sand the door +shed'.replaceAll(' ', '\u00a0')) });
    expect(await actions()).toMatchObject([{ text: 'Sand the door', project: 'shed' }]);
  });

  test('filters compare whole tags, all of them, however their accents are composed', async () => {
    const { texts } = openVault({
      [HOME]: list('- [ ] A +shed-roof', '- [ ] B +fence +shed @phone', `- [ ] C +${'café'.normalize('NFD')}`),
      [WAITING]: list('- [ ] D +shed'),
    });
    expect(await texts({ filter_project: 'shed' })).toEqual(['B', 'D']);
    expect(await texts({ filter_project: 'café' })).toEqual(['C']);
    expect(await texts({ filter_context: '@phone' })).toEqual(['B']);
    expect(await texts({ include_states: ['waiting'] })).toEqual(['D']);
  });

  test('a + word with no letter becomes a tag once a project has that filename', async () => {
    const { texts, files } = openVault({ [HOME]: list('- [ ] Plan +2027') });
    expect(await texts()).toEqual(['Plan +2027']);
    files.write({ [projectAt('2027')]: project('2027') });
    expect(await texts({ filter_project: '2027' })).toEqual(['Plan']);
  });

  test('grouping by project keeps the actions that fit no group', async () => {
    const { call } = openVault({ ...SHED, [HOME]: list('- [ ] Sand +shed', '- [ ] Haunt +ghost') });
    expect(await call('list_actions')).toMatchObject({
      groups: [{ group_name: 'Active Projects', projects: [{ states: [{ actions: [{ text: 'Sand' }] }] }] }],
      unassigned: [{ text: 'Haunt' }],
    });
  });

  test('a search is literal and ignores case', async () => {
    const { call } = openVault({ [HOME]: list('- [ ] Read ΟΔΟΣ (a.b)', '- [ ] Read axb') });
    for (const query of ['(A.B', 'οδοσ']) {
      expect((await call('search_actions', { query })).matches).toMatchObject([{ line_number: 5 }]);
    }
  });

  test('an id outlives changes to other lines, but not to its own', async () => {
    const { idOf, files, refusal } = openVault({ [HOME]: list('- [ ] Sweep') });
    const id = await idOf('Sweep');
    files.write({ [HOME]: lines('- [ ] Mop', '- [ ] Sweep').replaceAll('\n', '\r\n') });
    expect(await idOf('Sweep')).toBe(id);
    files.write({ [HOME]: list('- [ ] Sweep +shed') });
    expect(await refusal('complete_action', { id })).toMatch(/has changed/);
  });

  test('a new twin is given the id that it is then listed with', async () => {
    const { call, idOf } = openVault({ [HOME]: list(`- [ ] ${TODAY} Sweep @home`) });
    expect((await call('capture', { text: 'Sweep @home' })).action.id).toBe(await idOf('Sweep'));
  });

  test('a call repeated with the id of one twin does not take the other', async () => {
    const { idOf, call, refusal } = openVault({ [HOME]: list('- [ ] Sweep', '- [ ] Sweep') });
    const id = await idOf('Sweep');
    await call('complete_action', { id });
    expect(await refusal('complete_action', { id })).toMatch(/has changed/);
  });
});

describe('a code fence in a note', () => {
  const DEPLOY = ['- [ ] Deploy', '  ```sh', '  make'];
  const FIX = ['- [ ] Fix', '  ```', '  ls', '  ```', '- [ ] Last'];

  test.each([
    ['an action', ['- [ ] Pay +shed']],
    ['an action with a fence of its own', ['- [ ] Pay +shed', ...FIX]],
    ['a quoted action', ['> - [ ] Pay +shed', ...FIX]],
    ['prose and code', ['', '## Later', '```md', '- [ ] Example', '```', '- [ ] Pay +shed']],
  ])('left open, it neither hides nor takes along %s', async (_, below) => {
    const { call, idOf, files, refusal } = openVault({ ...SHED, [HOME]: list(...DEPLOY, ...below) });
    expect(await refusal('complete_project', { title: 'Shed' })).toContain('1 open item');
    for (const tool of ['delete_action', 'complete_action'] as const) {
      await call(tool, { id: await idOf('Deploy') });
      expect(files.read(HOME)).toBe(list(...below));
      await call('undo');
    }
  });

  test.each([
    [['- [ ] A', '  - [ ] B', '\t```', '  - [ ] C'], 'ABC'],
    [['> - [ ] A', '>   ```', '> - [ ] B', '> ```', '> - [ ] Code', '', '- [ ] C'], 'ABC'],
    [['- [ ] A', '  ```sh', 'pasted', '```', '- [ ] B'], 'AB'],
    [['- [ ] A', '', 'Prose', '  ```', '- [ ] Code', '  ```', '- [ ] B'], 'AB'],
  ])('%j holds the actions %s', async (body, wanted) => {
    expect(await openVault({ [HOME]: list(...body) }).texts()).toEqual([...wanted]);
  });

  test.each([
    ['taking away the action that ends it', [...DEPLOY, '- [ ] Pay'], [], 'Pay'],
    ['moving it above other code', [], DEPLOY, 'Deploy'],
  ])('left open, it cannot hide actions by %s', async (_, above, other, moved) => {
    const home = list(...above, '```', 'code', '```', '- [ ] Last');
    const { idOf, files, refusal } = openVault({ [HOME]: home, [PHONE]: list(...other) });
    const context = other.length > 0 ? '@home' : '@phone';
    expect(await refusal('update_action', { id: await idOf(moved), context })).toMatch(/fence never closes.*@home.md/);
    expect([files.read(HOME), files.read(PHONE)]).toEqual([home, list(...other)]);
  });

  test('a capture lands below one that is left open', async () => {
    const { call, files } = openVault({ [INBOX]: list(...DEPLOY) });
    await call('capture', { text: 'Pay' });
    expect(files.read(INBOX)).toBe(list(...DEPLOY, `- [ ] ${TODAY} Pay`));
  });
});

describe('adding', () => {
  test('tags and dates are written in order, and a tag in the text is not repeated', async () => {
    const { call, files } = openVault(SHED);
    const dates = { due: '2026-04-01', defer: '2026-03-20', action_date: '2026-03-01' };
    await call('add_action', { text: 'Sand @home\nthe door', context: 'Home', project: 'shed', ...dates });
    expect(files.read(HOME)).toBe(list('- [ ] 2026-03-01 Sand @home the door +shed due:2026-04-01 defer:2026-03-20'));
  });

  test.each([
    [{ context: '@moon', project: 'ghost' }, "Project 'ghost' does not exist in any folder"],
    [{ context: '../completed' }, 'Context file @../completed.md does not exist'],
    [{ due: '2026-02-30' }, "Invalid date values in '2026-02-30'. Must be a valid calendar date"],
    [{ text: ' \n' }, 'text: must not be blank'],
  ])('%j is refused', async (input, message) => {
    expect(await openVault().refusal('add_action', { text: 'Sweep', context: '@home', ...input })).toBe(message);
  });

  test.each([
    ['due:today', `due:${TODAY}`],
    ['Due:Tomorrow', 'due:2026-03-12'],
    ['due:wednesday defer:mon', `due:${TODAY} defer:2026-03-16`],
    ['due:2w defer:3d', 'due:2026-03-25 defer:2026-03-14'],
    ['due:someday +ghost', 'due:someday +ghost'],
  ])('a capture with %s is written with %s', async (typed, written) => {
    const { call, files } = openVault();
    await call('capture', { text: `Ring Jo @phone ${typed}` });
    expect(files.read(PHONE)).toBe(list(`- [ ] ${TODAY} Ring Jo @phone ${written}`));
  });

  test('a capture for a list that is missing, broken or read-only goes to the inbox, oldest first', async () => {
    const { call, files } = openVault({ [PHONE]: lines('---', 'title: Never closed') });
    fs.chmodSync(files.path(HOME), 0o444);
    for (const text of ['One @moon', 'Two @phone', 'Three @home']) await call('capture', { text });
    expect((await call('list_inbox')).items).toMatchObject(
      ['One', 'Two', 'Three'].map((text) => ({ text, state: 'inbox' })),
    );
  });
});

describe('changing', () => {
  test('an update keeps the rest of the line as it was typed', async () => {
    const line = '  * [/] Pay  the rent +old est:1h 📅 2026-04-01 defer:2026-03-20 ^id';
    const { call, actions, files } = openVault({ ...SHED, [HOME]: list(line) });
    const change = { text: 'Pay the bills est:1h ^id', project: 'shed', due: '2026-05-01', defer: null };
    await call('update_action', { id: (await actions())[0]!.id, ...change });
    expect(files.read(HOME)).toBe(list('  * [/] Pay  the bills +shed est:1h 📅 2026-05-01 ^id'));
  });

  test.each([
    ['Ask @maria about the 200 +VAT quote', '+shed Ask @maria about the 200 +VAT quote @phone'],
    ['2026-01-02 Pay 200 +VAT today +old', '2026-01-02 +shed Pay 200 +VAT today @phone'],
    ['Ring @home about it +old est:1h', 'Ring @phone about it +shed est:1h'],
    ['Ask @maria about it @moon [[Note]]', 'Ask @maria about it @phone [[Note]] +shed'],
  ])('filing %j keeps the words of its sentence', async (before, after) => {
    const { call } = openVault({ ...SHED, [INBOX]: list(`- [ ] ${before}`) });
    const { id } = (await call('list_inbox')).items[0]!;
    const { action } = await call('update_action', { id, context: '@phone', project: 'shed' });
    expect(action).toMatchObject({ line: `- [ ] ${after}`, context: '@phone', project: 'shed' });
  });

  test.each([
    ['Plan +shed +other', { project: null }, 'Plan +other'],
    ['Pay 200 +VAT today +shed', { project: null }, 'Pay 200 +VAT today'],
    ['Pay due:2027-01-01 +shed bill', { text: 'Pay bill +shed due:2027-05-05' }, 'Pay bill +shed due:2027-05-05'],
    ['Write it task:login/API-001 +shed', { text: 'Test it' }, 'Test it task:login/API-001 +shed'],
    ['Meet', { text: '2027-01-05 meeting prep' }, `${TODAY} 2027-01-05 meeting prep`],
    ['+shed 2027-01-05 meeting prep', { project: null }, `${TODAY} 2027-01-05 meeting prep`],
  ])('%j updated with %j becomes %j', async (before, change, after) => {
    const { call, actions, files } = openVault({ ...SHED, [HOME]: list(`- [ ] ${before}`) });
    await call('update_action', { id: (await actions())[0]!.id, ...change });
    expect(files.read(HOME)).toBe(list(`- [ ] ${after}`));
  });

  test('an inbox item is clarified into a list, with its notes', async () => {
    const { call, files, idOf } = openVault({ [INBOX]: list('- [ ] Ring Jo @moon', '  About the hall.') });
    const { items } = await call('list_inbox');
    const { action } = await call('update_action', { id: items[0]!.id, context: '@phone' });
    expect([files.read(INBOX), files.read(PHONE)]).toEqual([list(), list('- [ ] Ring Jo @phone', '  About the hall.')]);
    expect(action.id).toBe(await idOf('Ring Jo'));
  });

  test.each(['complete_action', 'delete_action'] as const)(
    '%s refuses to take an open sub-task along',
    async (tool) => {
      const { refusal, idOf } = openVault({ [HOME]: list('- [ ] Paint', '  - [ ] Buy a brush') });
      expect(await refusal(tool, { id: await idOf('Paint') })).toMatch(/open sub-task, 'Buy a brush'/);
    },
  );

  test.each([
    [{ file_path: 'completed.md' }, "Invalid file path 'completed.md'. Must start with '@' or 'contexts/'"],
    [{ file_path: 'contexts/../completed.md' }, 'File contexts/../completed.md does not exist'],
    [{ line_number: 6 }, 'Line number 6 is out of range'],
    [{ line_number: 2 }, 'Line 2 is not an incomplete action'],
    [{ expected_text: 'Mop' }, "Line 5 of contexts/@home.md is not 'Mop', and no open action there has that text"],
  ])('completing with %j is refused', async (input, message) => {
    const { refusal } = openVault({ [HOME]: list('- [ ] Sweep') });
    expect(await refusal('complete_action', { file_path: 'contexts/@home.md', line_number: 5, ...input })).toBe(
      message,
    );
  });

  test('expected_text follows an action whose line has moved', async () => {
    const { call, texts } = openVault({ [HOME]: list('- [ ] Sweep', '- [ ] Mop') });
    await call('complete_action', { file_path: 'contexts/@home.md', line_number: 5, expected_text: 'Mop' });
    expect(await texts()).toEqual(['Sweep']);
  });

  test('a reopened action goes to its context, or else the inbox, without its run', async () => {
    const { call, files } = openVault({
      [INBOX]: list(),
      [DONE]: list(`- [x] 2026-03-02 2026-03-01 Sweep @home run:${RUN}`, '  A note', '- [x] 2026-03-01 Fly @moon'),
    });
    for (const { id } of (await call('list_completed_actions')).actions) await call('reopen_action', { id });
    expect([HOME, INBOX, DONE].map((name) => files.read(name))).toEqual([
      list('- [ ] 2026-03-01 Sweep @home', '  A note'),
      list('- [ ] Fly @moon'),
      list(),
    ]);
  });
});

describe('finished work', () => {
  test.each([
    ['rec:2w', 'due:2026-03-25 rec:2w'],
    ['due:2026-01-31 defer:2026-01-28 rec:+1m', 'due:2026-02-28 defer:2026-02-25 rec:+1m'],
    ['due:2024-02-29 rec:+1y', 'due:2025-02-28 rec:+1y'],
    ['rec:3d 🛫 2026-01-01 📅 2026-01-02', 'rec:3d 🛫 2026-03-13 📅 2026-03-14'],
  ])('an action with %s comes back with %s', async (before, after) => {
    const { call, idOf, files } = openVault({ [HOME]: list(`- [ ] 2026-01-01 Pay @home ${before}`) });
    await call('complete_action', { id: await idOf('Pay') });
    expect(files.read(HOME)).toBe(list(`- [ ] ${TODAY} Pay @home ${after}`));
  });

  test.each([
    ['a short head', list('# Done', '')],
    ['long front matter', lines('---', ...Array(9000).fill('a: b'), '---')],
    ['many blank lines below its title', list('# Done', ...Array(40_000).fill(''))],
  ])('a long completed.md with %s keeps every byte, and undo restores it', async (_, head) => {
    const asSaved = (text: string) => `\uFEFF${text.replaceAll('\n', '\r\n')}- [x] No line ending`;
    const old = '- [x] 2026-01-01 买牛奶\n'.repeat(20_000);
    const { call, idOf, files } = openVault({ [HOME]: list('- [ ] Sweep'), [DONE]: asSaved(head + old) });
    await call('complete_action', { id: await idOf('Sweep') });
    expect(files.read(DONE) === asSaved(`${head}- [x] ${TODAY} Sweep\n${old}`)).toBe(true);
    await call('undo');
    expect(files.read(DONE) === asSaved(head + old)).toBe(true);
  });

  test('each successor stays under the heading that gave its state', async () => {
    const sections = (line: string) => list(line, '## Waiting', '', line, '## deferred', line);
    const { call, files } = openVault({ [HOME]: sections('- [x] Pay rec:1d') });
    await call('sweep_completed');
    expect(files.read(HOME)).toBe(sections(`- [ ] ${TODAY} Pay due:2026-03-12 rec:1d`));
  });

  const TICKED = {
    [HOME]: list(
      '- [x] Water @home rec:1w ✅ 2026-03-09',
      '- [ ] Mop',
      '- [X] Dust +shed',
      '  A note',
      '- [-] Dropped',
    ),
    [DONE]: list('- [x] 2026-03-10 Sand +shed', '- [x] 2026-01-01 Saw +shed'),
  };

  test('lines ticked in another editor are listed among the finished, newest first', async () => {
    const { call } = openVault(TICKED);
    const listed = async (filters: object) =>
      (await call('list_completed_actions', filters)).actions.map(({ text, completed }) => [text, completed]);
    expect(await listed({ since: '2026-03-01' })).toEqual([
      ['Dust', null],
      ['Sand', '2026-03-10'],
      ['Water', '2026-03-09'],
    ]);
    expect(await listed({ filter_project: 'shed', limit: 2 })).toEqual([
      ['Dust', null],
      ['Sand', '2026-03-10'],
    ]);
  });

  test('a sweep names a list that it cannot edit', async () => {
    const { call, files } = openVault({ [HOME]: Buffer.from('- [x] Caf\xe9', 'latin1') });
    const skipped = [{ file: files.path(HOME), reason: expect.stringContaining('not UTF-8') }];
    expect(await call('sweep_completed')).toEqual({ moved: 0, skipped });
  });

  test('a sweep files them and starts their recurrences, once', async () => {
    const { call, files } = openVault(TICKED);
    expect([await call('sweep_completed'), await call('sweep_completed')]).toEqual([{ moved: 2 }, { moved: 0 }]);
    expect(files.read(HOME)).toBe(
      list(`- [ ] ${TODAY} Water @home due:2026-03-16 rec:1w`, '- [ ] Mop', '- [-] Dropped'),
    );
    expect(files.read(DONE)).toContain(`- [x] ${TODAY} Dust +shed\n  A note\n- [x] 2026-03-09 Water @home`);
  });
});

describe('undo', () => {
  test('keeps what an editor wrote meanwhile', async () => {
    const { call, idOf, files } = openVault({ [HOME]: list('- [ ] Sweep', '- [ ] Mop', '- [ ] Dust') });
    await call('complete_action', { id: await idOf('Mop') });
    files.write({ [HOME]: list('- [ ] New', '- [ ] Sweep', '  A new note', '- [ ] Dust') });
    expect(await call('undo')).toEqual({ undone: "Complete 'Mop'" });
    expect(files.read(HOME)).toBe(list('- [ ] New', '- [ ] Sweep', '  A new note', '- [ ] Mop', '- [ ] Dust'));
  });

  test('fails if its own line has changed', async () => {
    const { call, files, refusal } = openVault();
    await call('capture', { text: 'Sweep @home' });
    files.write({ [HOME]: files.read(HOME).replace('Sweep', 'Sweep well') });
    expect(await refusal('undo')).toMatch(/has changed there since/);
  });

  test.each([2, 6])('fails if its own line, one of %i twins, has changed', async (count) => {
    const { call, files, refusal } = openVault({ [HOME]: '' });
    for (let index = 0; index < count; index++) await call('capture', { text: 'Call Bob @home' });
    files.write({ [HOME]: files.read(HOME).replace('Bob', 'Bob about tax') });
    expect(await refusal('undo')).toMatch(/has changed there since/);
  });

  test('finds its own line after it has moved far, and a distant twin has changed', async () => {
    const others = ['- [ ] A', '- [ ] B', '- [ ] C'];
    const { call, files } = openVault({ [INBOX]: list(`- [ ] ${TODAY} Call`, ...others) });
    await call('capture', { text: 'Call' });
    const added = Array(40).fill('- [ ] New');
    files.write({ [INBOX]: list(...added, ...others, `- [ ] ${TODAY} Call`) });
    await call('undo');
    expect(files.read(INBOX)).toBe(list(...added, ...others));
  });

  test('fails rather than leave a new note to the action above, but takes back a rewording', async () => {
    const { call, files, refusal } = openVault();
    await call('capture', { text: 'One' });
    const { action } = await call('capture', { text: 'Two' });
    await call('update_action', { id: action.id, text: 'Three' });
    fs.appendFileSync(files.path(INBOX), '  A note\n');
    await call('undo');
    expect(await refusal('undo')).toMatch(/Add 'Two'.*has changed there since/);
  });

  test('goes on to earlier edits after one that can no longer be undone', async () => {
    const { call, refusal, texts, feature } = openVault();
    await call('capture', { text: 'Sweep @home' });
    await feature.handOffs.moveToWaiting((await call('capture', { text: 'Ring @phone' })).action.id, RUN);
    expect(await refusal('undo')).toMatch(/the next undo goes to the one before it/);
    await call('undo');
    expect(await texts()).toEqual(['Ring']);
  });

  // Work that grew with the square of this size would run for minutes.
  test.each(['distinct', 'identical'])(
    'takes back a sweep of 16,000 %s lines whose neighbours changed',
    async (kind) => {
      const pairs = Array.from({ length: 16_000 }, (_, index) => (kind === 'distinct' ? index : ''));
      const before = pairs.map((name) => lines(`- [x] Done${name}`, `- [ ] Open${name}`)).join('');
      const padded = (text: string) => text.replace(/Open\d*/g, '$& ');
      const { call, files } = openVault({ [HOME]: before });
      await call('sweep_completed');
      files.write({ [HOME]: padded(files.read(HOME)) });
      await call('undo');
      expect(files.read(HOME) === padded(before)).toBe(true);
    },
  );

  test('never deletes a new project that someone has written in', async () => {
    const { call, files, refusal } = openVault();
    const { path } = await call('create_project', { title: 'Shed', area: 'Health', type: 'habit', folder: 'active' });
    fs.appendFileSync(path, 'My own notes\n');
    expect(await refusal('undo')).toMatch(/has changed there since/);
    expect(files.read(projectAt('shed'))).toContain('My own notes');
  });

  test("reaches 50 of this client's edits and none of another's", async () => {
    const { call, refusal, texts, newClient } = openVault();
    for (let index = 0; index < 51; index++) await call('capture', { text: `Mine ${index} @home` });
    await newClient().call('capture', { text: 'Theirs @home' });
    for (let index = 0; index < 50; index++) await call('undo');
    expect(await refusal('undo')).toMatch(/Nothing to undo/);
    expect(await texts()).toEqual(['Theirs', 'Mine 0']);
  });
});

test("a heading in an action's notes gives no other action a state, before or after a move", async () => {
  const { call, actions, idOf } = openVault({
    [HOME]: list(
      '- [ ] Plan',
      '  ## Waiting',
      '  For the quote.',
      '- [ ] Sweep',
      '## Deferred',
      '- [ ] Paint',
      '  # Colours',
      '- [ ] Tile',
    ),
    [PHONE]: list('- [ ] Ring'),
  });
  await call('update_action', { id: await idOf('Plan'), context: '@phone' });
  expect((await actions()).map(({ text, state }) => `${text} ${state}`)).toEqual([
    'Sweep next',
    'Paint deferred',
    'Tile deferred',
    'Plan next',
    'Ring next',
  ]);
});

test('a long completed.md in UTF-16 with no byte order mark is not written to', async () => {
  const done = Buffer.from(list(...Array(2000).fill('- [x] 2026-01-01 Long ago')), 'utf16le');
  const { refusal, idOf } = openVault({ [HOME]: list('- [ ] Sweep'), [DONE]: done });
  expect(await refusal('complete_action', { id: await idOf('Sweep') })).toContain('is not UTF-8');
});

test('a blank line outlasts the action above it, where line endings are mixed', async () => {
  const { files, call, idOf } = openVault({ [HOME]: '- [ ] Mop\r- [ ] Sweep\n\nProse\n' });
  await call('delete_action', { id: await idOf('Sweep') });
  expect(files.read(HOME)).toBe('- [ ] Mop\r\n\nProse\n');
});

test('an action between lines of pasted data comes back to its place', async () => {
  const data = `![](data:${'A'.repeat(200_000)})`;
  const home = list('- [ ] Mop', `  ${data}`, '- [ ] Sweep', data);
  const { files, call, idOf } = openVault({ [HOME]: home });
  await call('complete_action', { id: await idOf('Sweep') });
  await call('undo');
  expect(files.read(HOME)).toBe(home);
});

test('a fence that is quoted or indented inside code does not close it', async () => {
  const { texts } = openVault({ [HOME]: list(' ```', '> ```', '\t```', '- [ ] Code', '```', '- [ ] Sweep') });
  expect(await texts()).toEqual(['Sweep']);
});
