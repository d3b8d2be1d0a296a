import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { HOME, lines, list, openVault, project, projectAt, TODAY, WAITING } from './support.ts';

const SHED = { [projectAt('shed')]: project('Shed') };
const title = 'Shed';

describe('changing projects', () => {
  test('a new project has its fields in order, and the headings of its type', async () => {
    const { call, files } = openVault();
    const input = { title: 'Café: Q&A', area: 'health', type: 'habit', folder: 'active', due: '2026-05-01' } as const;
    await call('create_project', input);
    const text = files.read(projectAt('cafe-q-a'));
    const dates = ['created', 'started', 'last_reviewed'].map((key) => `${key}: ${TODAY}`);
    expect(text).toContain(
      lines(
        '---',
        'area: Health',
        'title: "Café: Q&A"',
        'type: habit',
        ...dates,
        'due: 2026-05-01',
        '---',
        '# Café: Q&A',
      ),
    );
    expect(text).toMatch(/\*\*Status:\*\* Active[\s\S]*## 3\. APPROACH/);
  });

  test.each([
    [{ title: 'SHED!' }, "Project 'SHED!' already exists in active/ as shed.md"],
    [{ area: 'Space' }, "Invalid area 'Space'. Valid areas: Health, Career"],
    [{ title: '🎉' }, 'needs a letter or digit'],
    [{ title: 'я'.repeat(127) }, 'over 252 bytes'],
  ])('creating %j is refused', async (input, message) => {
    const usual = { title: 'Pond', area: 'Career', type: 'standard', folder: 'incubator' };
    expect(await openVault(SHED).refusal('create_project', { ...usual, ...input })).toContain(message);
  });

  test('a title is taken whatever the file is called', async () => {
    const { refusal } = openVault({ [projectAt('hut')]: project(title) });
    const input = { title, area: 'Career', type: 'standard', folder: 'active' };
    expect(await refusal('create_project', input)).toContain('already exists in active/ as hut.md');
  });

  test.each([
    ['update_project_due_date', { title, due: '2027-02-02' }, 'due_date'],
    ['update_project_due_date', { title, dueDate: '2027-02-02' }, 'due_date'],
    ['update_review_dates', { names: [title] }, 'filter_names'],
    ['add_to_waiting', { text: 'A quote', project: 'shed', due_date: '2027-02-02' }, 'due'],
  ] as const)('%s refuses %j, rather than go on without that argument', async (tool, input, meant) => {
    const { call, refusal } = openVault(SHED);
    expect(await refusal(tool, input)).toContain(`Did you mean '${meant}'?`);
    await call('update_project_due_date', { title, due_date: '2027-02-02', due: 'ignored', reason: 'ignored' });
  });

  test('each move changes its own fields and no others', async () => {
    const { call, files } = openVault({ [projectAt('shed', 'incubator')]: project('Shed') });
    const moves = [
      ['activate_project', 'active', [`started: ${TODAY}`]],
      ['move_project_to_incubator', 'incubator', []],
      ['descope_project', 'descoped', [`descoped: ${TODAY}`]],
      ['reopen_project', 'active', []],
      ['complete_project', 'completed', [`completed: ${TODAY}`]],
      ['reopen_project', 'active', []],
    ] as const;
    for (const [tool, folder, fields] of moves) {
      await call(tool, { title });
      const found = Object.entries(files.snapshot()).filter(([name]) => name.endsWith('shed.md'));
      expect(found).toEqual([[projectAt('shed', folder), project('Shed', ...fields)]]);
    }
  });

  test('a field keeps its comment when it is set, and goes when it is removed', async () => {
    const { call, files } = openVault({ [projectAt('shed')]: project('Shed', 'due: 2026-04-01  # before winter') });
    await call('update_project_due_date', { title, due_date: '2026-05-01' });
    expect(files.read(projectAt('shed'))).toBe(project('Shed', 'due: 2026-05-01  # before winter'));
    await call('update_project_due_date', { title });
    expect(files.read(projectAt('shed'))).toBe(project('Shed'));
  });

  test('open actions block a project, and are listed by where they are', async () => {
    const { text, refusal } = openVault({
      ...SHED,
      [HOME]: list('- [ ] Sand +fence +shed', '- [ ] Felt +shed-roof'),
      [WAITING]: list('- [ ] 2026-02-01 Timber @waiting +shed'),
    });
    expect((await text('complete_project', { title })).split('\n\n')).toEqual([
      "✗ Cannot complete project 'Shed' - 2 open items at 0k horizon:",
      'Waiting For (@waiting.md):\n  • [2026-02-01] Timber',
      'Next Actions (contexts/@home.md):\n  • Sand',
      'Complete or remove these items before completing the project.',
    ]);
    expect(await refusal('descope_project', { title })).toMatch(/before descoping\. Found 2 blocking items/);
    expect(await refusal('move_project_to_incubator', { title })).toMatch(/before moving to incubator/);
  });

  test.each([
    [{ [projectAt('shed', 'completed')]: project('Shed') }, 'is already completed'],
    [{ [projectAt('shed', 'descoped')]: project('Shed') }, 'is not active (found in descoped)'],
    [{ ...SHED, [projectAt('shed', 'completed')]: project('Old shed') }, 'already exists'],
    [{ ...SHED, [projectAt('hut')]: project('Shed') }, 'More than one project'],
    [{ [projectAt('Shed')]: lines('---', 'title: Shed') }, 'front matter that never closes'],
  ])('completing is refused with its reason, case %#', async (files, message) => {
    expect(await openVault(files).refusal('complete_project', { title })).toContain(message);
  });

  test('a move keeps the mode of a file, and a link stays a link to the same file', async () => {
    const { call, files, box } = openVault(SHED);
    fs.chmodSync(files.path(projectAt('shed')), 0o640);
    box.user.write({ 'pond.md': project('Pond') });
    fs.symlinkSync(box.user.path('pond.md'), files.path(projectAt('pond')));
    for (const title of ['Shed', 'Pond']) await call('complete_project', { title });
    expect(fs.statSync(files.path(projectAt('shed', 'completed'))).mode & 0o777).toBe(0o640);
    expect(fs.readlinkSync(files.path(projectAt('pond', 'completed')))).toBe(box.user.path('pond.md'));
    expect(box.user.read('pond.md')).toBe(project('Pond', `completed: ${TODAY}`));
  });
});

describe('listing projects', () => {
  const DATED = {
    [projectAt('a')]: project('Attic', 'due: 2026-03-18'),
    [projectAt('b')]: project('Boiler', 'due: 2026-03-09'),
    [projectAt('c', 'active', 'career')]: project('CV', 'due: 2026-03-19'),
    [projectAt('d')]: project('Drive', 'due: soon').replace('standard', 'habit'),
    [projectAt('e')]: project('Eaves', `due: ${TODAY}`),
  };

  test('the overview counts the days', async () => {
    expect((await openVault(DATED).text('list_active_projects')).split('\n')).toEqual([
      'Active Projects by Area:',
      '',
      'Career:',
      '  • CV (2026-03-19 - 8d)',
      '',
      'Health:',
      '  • Attic (2026-03-18 - 7d)',
      '  • Boiler (2026-03-09 - OVERDUE 2d)',
      '  • Drive [habit] (soon)',
      `  • Eaves (${TODAY} - TODAY!)`,
    ]);
  });

  test('this week ends seven days on', async () => {
    const { groups } = await openVault(DATED).call('list_projects', { group_by: 'due_date' });
    expect(groups.map(({ group_name, projects }) => [group_name, ...projects.map(({ title }) => title)])).toEqual([
      ['Overdue', 'Boiler'],
      ['This Week', 'Eaves', 'Attic'],
      ['Later', 'CV'],
      ['No Due Date', 'Drive'],
    ]);
  });

  test.each([
    [{ completed_date_preset: 'last_week' }, ['2026-03-01', '2026-03-07']],
    [{ completed_date_preset: 'week_to_date' }, ['2026-03-08']],
    [{ completed_date_preset: 'last_month', filter_completed_start: '2026-03-01' }, ['2026-02-28']],
    [{ completed_date_preset: 'quarter_to_date' }, ['2026-02-28', '2026-03-01', '2026-03-07', '2026-03-08']],
    [{ filter_completed_end: '2026-02-28' }, ['2025-12-31', '2026-02-28']],
  ] as const)('%j finds %j', async (filters, expected) => {
    const days = ['2025-12-31', '2026-02-28', '2026-03-01', '2026-03-07', '2026-03-08'];
    const files = days.map((day) => [projectAt(day, 'completed'), project(day, `completed: ${day}`)]);
    const found = await openVault(Object.fromEntries(files)).projects(filters);
    expect(found.map(({ completed }) => completed)).toEqual(expected);
  });

  test('a search gives the title or the first matching line, and passes over other front matter', async () => {
    const { call } = openVault({
      [projectAt('a')]: project('Attic') + lines('İİİ', `  Buy TIMBER ${'🌲'.repeat(100)}`),
      [projectAt('b')]: project('Boiler', 'supplier: timber'),
      [projectAt('t', 'descoped')]: project('Timber frame'),
    });
    expect((await call('search_projects', { query: 'timber' })).matches).toMatchObject([
      { match_location: 'content', snippet: `Buy TIMBER ${'🌲'.repeat(89)}` },
      { match_location: 'title', snippet: 'Timber frame', folder: 'descoped' },
    ]);
  });

  test('the very next call sees a save of the same size', async () => {
    const { files, projects } = openVault();
    for (let version = 10; version < 40; version++) {
      files.write({ [projectAt('shed')]: project(`Shed ${version}`) });
      expect(await projects()).toMatchObject([{ title: `Shed ${version}` }]);
    }
  });

  test('goals are the files of type goal, at any depth', async () => {
    const goal = lines('---', 'title: Fit', 'type: goal', '---');
    const { call } = openVault({
      '30k-goals/active/health/deep/fit.md': goal,
      '30k-goals/active/_goals-summary.md': goal,
      '30k-goals/incubator/note.md': project('Note'),
    });
    expect(await call('list_goals')).toEqual({
      active: [{ title: 'Fit', area: '', filename: 'fit.md', file_path: 'health/deep/fit.md' }],
      incubator: [],
      total: 1,
    });
  });
});

describe('audits and reviews', () => {
  test('faulty fields and conflict copies are reported', async () => {
    const { call, files, projects } = openVault({
      [projectAt('pond')]: lines('---', 'area: Space', 'title: Pond', 'due: 2026-02-30', '---'),
      [projectAt('pond (Conflicted Copy)')]: project('Pond'),
      [HOME]: '- [ ] Sweep',
    });
    expect((await call('audit_projects')).issues).toMatchObject([
      { missing_fields: ['type', 'created', 'last_reviewed'], invalid_fields: [{ field: 'area' }, { field: 'due' }] },
      { file: files.path(projectAt('pond (Conflicted Copy)')), problem: 'sync_conflict' },
    ]);
    expect((await call('audit_action_files')).issues).toMatchObject([
      { file: '@home.md', missing_fields: ['title', 'last_reviewed'] },
    ]);
    expect(await projects()).toHaveLength(1);
  });

  test('orphans are found on both sides', async () => {
    const { call } = openVault({
      ...SHED,
      [projectAt('pond')]: project('Pond'),
      [projectAt('run')]: project('Run').replace('standard', 'habit'),
      [HOME]: list('- [ ] Sand +ghost +shed', '- [ ] Fly @moon'),
    });
    expect((await call('audit_orphan_projects')).orphan_projects).toMatchObject([{ filename: 'pond' }]);
    expect(await call('audit_orphan_actions')).toMatchObject({
      orphan_actions: [{ action_text: 'Sand', project_tag: 'ghost' }],
      invalid_contexts: [{ action_text: 'Fly', context: '@moon' }],
    });
  });

  test('a review marks what it can, and names what it cannot', async () => {
    const { call, text, files } = openVault({ ...SHED, [projectAt('attic')]: lines('---', 'title: Attic') });
    const due = async () =>
      (await call('list_projects_needing_review')).projects_needing_review.map((one) => one.days_since_review);
    expect(await due()).toEqual([69, null]);
    expect((await text('update_review_dates')).split('\n')).toEqual([
      `✓ Successfully updated review dates for 1 item to ${TODAY}`,
      expect.stringContaining(files.path(projectAt('attic'))),
    ]);
    expect(await due()).toEqual([null]);

    await call('update_review_dates', { target_type: 'actions', filter_names: ['home'] });
    expect((await call('list_actions_needing_review')).actions_needing_review).toMatchObject([{ file: '@phone.md' }]);
  });
});
