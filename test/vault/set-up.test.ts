import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { HOME, lines, list, openVault, project, projectAt } from './support.ts';

describe('tarmac init', () => {
  test('makes a vault that takes actions and passes its audit, and keeps the other settings', async () => {
    const { box, call, texts } = openVault();
    box.home.write({ 'config.json': '{"max_concurrent_runs": 2}' });
    expect(await box.cli(['init', 'new/notes'])).toMatchObject({
      code: 0,
      stdout: expect.stringMatching(/not tracked/),
    });
    await call('capture', { text: 'Ring Jo @phone' });
    expect(await texts()).toEqual(['Ring Jo']);
    expect(await call('audit_action_files')).toEqual({ issues: [], total: 0 });
    expect(JSON.parse(box.home.read('config.json'))).toMatchObject({
      max_concurrent_runs: 2,
      execution_system_repo_path: box.repo.path('new/notes'),
    });
  });

  test.each(['docs/execution_system', '.', 'GTD'])(
    'finds a vault in %s, with its areas, and writes nothing there',
    async (dir) => {
      const { box, call, texts } = openVault();
      const before = box.repo
        .write({
          [`${dir}/${HOME}`]: list('- [ ] Sweep'),
          [`${dir}/${projectAt('party', 'active', 'family-and-friends')}`]: project('Party').replace(
            'Health',
            'Family & Friends',
          ),
          [`${dir}/${projectAt('pond', 'incubator', 'the-garden')}`]: '',
        })
        .snapshot();
      await box.cli(['init']);
      expect((await call('list_areas')).areas).toEqual([
        { name: 'Family & Friends', kebab: 'family-and-friends' },
        { name: 'The garden', kebab: 'the-garden' },
      ]);
      expect(await texts()).toEqual(['Sweep']);
      expect(box.repo.snapshot()).toEqual(before);
    },
  );

  test('keeps the areas of a vault that was moved, also those with no project', async () => {
    const { box, call } = openVault({ [projectAt('pond', 'active', 'garden')]: '' });
    const before = (await call('list_areas')).areas;
    fs.renameSync(box.root.path('vault'), box.root.path('moved'));
    await box.cli(['init', box.root.path('moved')]);
    expect((await call('list_areas')).areas).toEqual([...before, { name: 'Garden', kebab: 'garden' }]);
  });

  test('leaves a config that it cannot read as it is', async () => {
    const { box } = openVault();
    box.home.write({ 'config.json': '{"areas": [' });
    expect(await box.cli(['init'])).toMatchObject({ code: 2, stderr: expect.stringMatching(/not valid JSON/) });
    expect([box.home.read('config.json'), fs.readdirSync(box.repo.root)]).toEqual(['{"areas": [', []]);
  });
});

describe('tarmac import', () => {
  const NOTES = {
    'Trip.md': '\uFEFF# Trip\r\n- [ ] Book the ferry\r\n- [x] Pick dates\r\n```\r\n- [ ] Example\r\n```\r\n',
    'work/Plan.md': lines('* [ ] Draft 📅 2026-04-01'),
    '.obsidian/Hidden.md': lines('- [ ] Hidden'),
  };

  test('lists the open tasks of notes, and copies them only with --yes', async () => {
    const { box, call } = openVault();
    const before = box.repo.write(NOTES).snapshot();
    expect((await box.cli(['import', '.'])).stdout).toContain('+ Book the ferry [[Trip]]');
    expect((await call('list_inbox')).items).toEqual([]);
    await box.cli(['import', '.', '--yes']);
    expect((await call('list_inbox')).items).toMatchObject([
      { text: 'Book the ferry [[Trip]]' },
      { text: 'Draft [[Plan]]', due: '2026-04-01' },
    ]);
    expect(box.repo.snapshot()).toEqual(before);
  });

  test('adds nothing twice, even a task since reworded or deleted', async () => {
    const { box, call } = openVault();
    const input = { path: box.repo.write(NOTES).root, confirm: true };
    await call('import_tasks', input);
    const [first, second] = (await call('list_inbox')).items;
    await call('update_action', { id: first!.id, text: 'Book the night ferry', context: '@phone' });
    await call('delete_action', { id: second!.id });
    box.repo.write({ 'New.md': '- [ ] Pack' });
    expect((await call('import_tasks', input)).added).toBe(1);
  });

  test.each([
    ['Write spec +alpha', 'Write spec +beta'],
    ['Ask @maria about it', 'Ask @john about it'],
    ['2026-01-01 Pay rent', '2026-02-01 Pay rent'],
    ['Pay rent due:2026-01-05', 'Pay rent due:2026-02-05'],
  ])('tells %j from %j', async (first, second) => {
    const { box, call } = openVault();
    const added = async (line: string) =>
      (await call('import_tasks', { path: box.repo.write({ 'todo.txt': line }).root, confirm: true })).added;
    expect([await added(first), await added(second), await added(first), await added(second)]).toEqual([1, 1, 0, 0]);
  });

  test('knows a task that was imported and clarified on another machine', async () => {
    const { box, call } = openVault({ [HOME]: list('- [ ] 2026-01-01 Write spec @home +alpha due:2026-02-01') });
    const path = box.repo.write({ 'todo.txt': 'Write spec +alpha' }).root;
    expect((await call('import_tasks', { path, confirm: true })).added).toBe(0);
  });

  test("the words of a note's name are no tags, and filing leaves its link whole", async () => {
    const { box, call } = openVault();
    await call('import_tasks', { path: box.repo.write({ 'Call @john re +tax.md': '- [ ] Ring' }).root, confirm: true });
    const { id } = (await call('list_inbox')).items[0]!;
    const { action } = await call('update_action', { id, context: '@phone' });
    expect(action).toMatchObject({ text: 'Ring [[Call @john re +tax]]', context: '@phone', project: null });
  });

  test("finds a folder's Todo.txt and its .markdown notes", async () => {
    const { box, call } = openVault();
    box.repo.write({ 'Todo.txt': 'Ring Jo', 'a/Trip.markdown': '- [ ] Pack', 'other.txt': 'No task' });
    await call('import_tasks', { path: box.repo.root, confirm: true });
    expect((await call('list_inbox')).items).toMatchObject([{ text: 'Pack [[Trip]]' }, { text: 'Ring Jo' }]);
  });

  test('reads a todo.txt, with its dates and priorities', async () => {
    const { box, call } = openVault();
    box.repo.write({
      'todo.txt': lines('(A) 2026-01-05 Ring Jo @phone +party t:2026-04-01', '', 'x Done', 'xylophone'),
    });
    await call('import_tasks', { path: box.repo.path('todo.txt'), confirm: true });
    expect((await call('list_inbox')).items).toMatchObject([
      {
        text: 'Ring Jo',
        priority: 'high',
        date: '2026-01-05',
        context: '@phone',
        project: 'party',
        defer: '2026-04-01',
      },
      { text: 'xylophone' },
    ]);
  });

  test("passes over the vault's own lists and briefs, and names a note that it cannot read", async () => {
    const { box, call } = openVault({
      [HOME]: list('- [ ] Sweep'),
      'briefs/runs/plan.md': '- [ ] Wire money',
      'Old.md': Buffer.from('- [ ] Café', 'latin1'),
    });
    expect(await call('import_tasks', { path: box.root.path('vault') })).toMatchObject({
      tasks: [],
      skipped: [{ file: box.vault.path('Old.md'), reason: expect.stringContaining('not UTF-8') }],
    });
  });

  test('says when there is nothing at the path', async () => {
    const { box } = openVault();
    expect(await box.cli(['import', 'nowhere'])).toMatchObject({
      code: 2,
      stderr: expect.stringMatching(/does not exist/),
    });
  });
});
