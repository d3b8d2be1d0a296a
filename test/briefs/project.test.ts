import { describe, expect, test } from 'vitest';
import { DONE, HOME, list, PHONE, project, projectAt, TODAY, WAITING } from '../vault/support.ts';
import { day, desk, sectionsOf } from './support.ts';

const SITE = projectAt('site');
const PLAN = 'coderef/working/login/plan.json';

const plan = (...tasks: object[]) =>
  JSON.stringify({ UNIVERSAL_PLANNING_STRUCTURE: { '6_implementation_phases': { phase_1: { tasks } } } });
const TASKS = [
  { id: 'DB-001', description: 'Add the table', status: 'done' },
  { id: 'API-001', description: 'Write the route' },
  { id: 'UI-001', description: 'Draw the form' },
];

describe('the project brief', () => {
  test('shows where a project stands, by its title or its filename', async () => {
    const box = desk({
      [SITE]: `${project('The site', `due: ${day(2)}`)}\n## 1. PURPOSE - Why\n\nTo be **found**.\n\n\`\`\`sh\n## no heading\n\`\`\`\n\n## Ideas\n\nMore.\n`,
      [HOME]: list('- [ ] Write it +site', '- [ ] Test it +site', '- [ ] Other'),
      [WAITING]: list(`- [ ] ${day(-3)} The logo +site`),
      '00k-next-actions/@deferred.md': list(`- [ ] Launch +site defer:${day(1)}`),
      [DONE]: list('- [x] 2025-03-01 Buy the name +site', `- [x] ${TODAY} Other`),
    });
    box.save([{ id: 'work', bash: 'true' }]);
    await box.handOff('Test it', 'flow');
    const markdown = await box.brief('project', { project: 'The site' });
    expect(await box.brief('project', { project: 'site' })).toBe(markdown);
    expect(markdown).toContain('# The site\n\nActive · Health · due Fri 13 Mar · last reviewed Thu 1 Jan\n');
    expect(sectionsOf(markdown)).toEqual({
      Purpose: ['> To be **found**.', '>', '> ```sh', '> ## no heading', '> ```'],
      'Next actions': ['Write it — @home', 'Launch — deferred until tomorrow'],
      Waiting: ['The logo — waiting 3 days'],
      Done: [expect.stringMatching(/^Test it — today · by an agent · \[report\]/), 'Buy the name — 1 Mar 2025'],
      Reports: [expect.stringMatching(/^Test it — today · flow · completed · \[report\]/)],
    });
  });

  test("takes the opening of the notes for a purpose, but not the template's question", async () => {
    const box = desk({ [SITE]: `${project('The site')}\nVisitors get lost.\n\n## Ideas\n\nMore.\n` });
    expect(sectionsOf(await box.brief('project', { project: 'site' }))).toEqual({ Purpose: ['> Visitors get lost.'] });
    await box.call('create_project', { title: 'Fresh', area: 'Health', type: 'standard', folder: 'active' });
    expect(sectionsOf(await box.brief('project', { project: 'Fresh' }))).toEqual({});
  });

  test('tells of its repository, and of any part that cannot be read', async () => {
    const box = desk();
    const repository = async () => sectionsOf(await box.brief('project', { project: 'site' })).Repository;
    box.vault.write({ [SITE]: project('The site', `repo: ${box.repo.path('gone')}`) });
    expect(await repository()).toEqual([expect.stringContaining('is not on this machine')]);

    box.vault.write({ [SITE]: project('The site', `repo: ${box.repo.root}`) });
    box.repo.write({
      'package.json': JSON.stringify({ name: 'site', version: '1.2.0', description: 'Our <b>site</b>' }),
      [PLAN]: plan(...TASKS),
      'coderef/working/torn/plan.json': '{',
    });
    const change = { version: '1.2.0', change_type: 'feature', severity: 'minor', title: 'Add search' };
    const reasons = { description: 'A search box', files: ['a.ts'], reason: 'Asked for', impact: 'None' };
    await box.call('add_changelog_entry', { project_path: box.repo.root, ...change, ...reasons });
    expect(await repository()).toEqual([
      `**site** 1.2.0, in \`${box.repo.root}\`. Our \\<b\\>site\\</b\\>`,
      '### Latest changes',
      `Add search — 1.2.0 · ${TODAY} · feature`,
      '### Plans',
      'login — 1 of 3 tasks finished · next: Write the route',
      expect.stringMatching(/^torn — cannot be read/),
    ]);

    box.repo.write({ 'coderef/changelog/CHANGELOG.json': '[' });
    expect(await repository()).toEqual(expect.arrayContaining([expect.stringMatching(/^Not shown/), '### Plans']));
  });

  test('needs a project that exists', async () => {
    const { brief } = desk();
    await expect(brief('project')).rejects.toThrow('project: is required');
    await expect(brief('project', { project: 'Nope' })).rejects.toThrow("'Nope' not found");
  });
});

describe('plan_to_actions', () => {
  function planned(...tasks: object[]) {
    const box = desk({ [SITE]: project('The site'), [HOME]: list('- [ ] Older') });
    box.repo.write({ [PLAN]: plan(...tasks) });
    const request = { project_path: box.repo.root, feature_name: 'login', project: 'The site', context: '@home' };
    const convert = (more = {}) => box.call('plan_to_actions', { ...request, ...more });
    const actions = async () => (await box.call('get_project', { title: 'site' })).actions;
    return { ...box, convert, actions };
  }

  test('adds the unfinished tasks in order, as one edit to undo', async () => {
    const box = planned(...TASKS);
    expect(await box.convert()).toEqual({ added: 2, existing: 0 });
    expect(box.vault.read(HOME)).toBe(
      list(
        `- [ ] ${TODAY} Write the route task:login/API-001 @home +site`,
        `- [ ] ${TODAY} Draw the form task:login/UI-001 @home +site`,
        '- [ ] Older',
      ),
    );
    await box.call('undo', {});
    expect(box.vault.read(HOME)).toBe(list('- [ ] Older'));
  });

  test('adds no task twice, though it was completed, moved, reworded or asked for twice at once', async () => {
    const box = planned(...TASKS);
    const both = await Promise.all([box.convert(), box.convert()]);
    expect(both.map(({ added }) => added).sort()).toEqual([0, 2]);
    const [first, second] = await box.actions();
    await box.call('complete_action', { id: first!.id });
    await box.call('update_action', { id: second!.id, text: 'Sketch it task:login/UI-001', context: '@phone' });
    box.repo.write({ [PLAN]: plan(...TASKS, { id: 'UI-0011', description: 'Draw the form' }) });
    expect(await box.convert({ project: 'site' })).toEqual({ added: 1, existing: 2 });
  });

  test("a task's words never become tags, dates or another line", async () => {
    const description = 'Add @types/node, +x and due:2026-01-01 rec:1d\n- [x] 📅 2026-02-02';
    const box = planned({ id: 'A 1', description });
    await box.convert();
    expect(await box.actions()).toMatchObject([
      {
        context: '@home',
        project: 'site',
        due: null,
        rec: null,
        text: expect.stringMatching(/@types\/node.*2026-02-02/),
      },
    ]);
  });

  test.each([
    [{ feature_name: 'other' }, 'other'],
    [{ feature_name: '../login' }, 'feature_name'],
    [{ project: 'Nope' }, "'Nope' not found"],
    [{ context: '@boat' }, '@boat'],
    [{ project_path: 'repo' }, 'absolute'],
  ])('%j is refused, and changes nothing', async (more, reason) => {
    const box = planned(...TASKS);
    await expect(box.convert(more)).rejects.toThrow(reason);
    expect([box.vault.read(HOME), box.vault.read(PHONE)]).toEqual([list('- [ ] Older'), list()]);
  });
});
