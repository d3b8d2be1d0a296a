// What a model is shown: the tools' schemas, the instructions, and listings in pages.

import { describe, expect, test } from 'vitest';
import { findContract, publicContracts } from '../src/shared/operations/index.ts';
import { sandbox } from './support/sandbox.ts';
import { flow } from './support/workflows.ts';
import { DONE, HOME, INBOX, list, openVault, PHONE, project, projectAt, WAITING } from './vault/support.ts';

const PERSON = { door: 'cli' } as const;

test('no schema has a keyword that some models refuse, and inputs still take any JSON', async () => {
  const { tools } = await (await sandbox().mcp()).client.listTools();
  expect(JSON.stringify(tools.map(({ inputSchema }) => inputSchema))).not.toMatch(
    /"(\$ref|\$defs|allOf|propertyNames)"/,
  );

  const { input } = findContract('run_workflow')!;
  const inputs = { text: 'a', count: 1, none: null, deep: { list: [true, { more: [] }] } };
  expect(input.parse({ name: 'flow', inputs }).inputs).toEqual(inputs);
  for (const bad of [[], 'text', { day: new Date() }])
    expect(input.safeParse({ name: 'flow', inputs: bad }).success).toBe(false);
});

test.each([
  [[], 'delegate_action'],
  [['--toolsets', 'vault'], 'search_actions'],
  [['--toolsets', 'docs'], 'project_path'],
  [['--read-only'], 'get_today'],
])('the instructions of mcp %j are short, and name only tools on offer', async (args, mentioned) => {
  const { client } = await sandbox().mcp(args);
  const instructions = client.getInstructions()!;
  const offered = (await client.listTools()).tools.map(({ name }) => name);
  expect(offered).toEqual(expect.arrayContaining(instructions.split(/\W+/).filter(findContract)));
  expect(instructions).toContain(mentioned);
  expect(instructions.length).toBeLessThan(1500);
});

describe('paging', () => {
  const LISTINGS = publicContracts.filter(
    ({ name, access, effect }) =>
      effect === 'read' && ((/^(list|search|audit)_/.test(name) && access !== 'person') || name === 'list_worktrees'),
  );

  test('every listing takes limit and offset, and gives total', async () => {
    const { box, core } = openVault();
    for (const { name, input } of [...LISTINGS, findContract('get_changelog')!])
      expect([name, Object.keys(input.shape)]).toEqual([name, expect.arrayContaining(['limit', 'offset'])]);
    box.home.write({
      'workflows/flow.yaml': JSON.stringify(flow([{ id: 'a', bash: 'true' }], { schedule: '0 9 * * *' })),
    });
    for (const { name } of LISTINGS)
      expect([name, await core.invoke(name, { query: 'a', limit: 1 }, { caller: PERSON })]).toMatchObject([
        name,
        { value: { total: expect.any(Number) } },
      ]);
    await core.close();
  });

  const five = (line: (n: number) => string) => list(...[1, 2, 3, 4, 5].map(line));
  const busyVault = () =>
    openVault({
      [HOME]: five((n) => `- [ ] Sand ${n} @home ${n % 2 ? '+shed' : '+gone'}`),
      [PHONE]: five((n) => `- [ ] Call ${n} @phone +boat`),
      [WAITING]: five((n) => `- [ ] Await ${n} @nowhere +shed`),
      [INBOX]: five((n) => `- [ ] Idea ${n}`),
      [DONE]: five((n) => `- [x] 2026-03-0${n} Paint ${n}`),
      [projectAt('shed')]: project('Shed', 'due: 2026-03-01'),
      [projectAt('fence')]: project('Fence'),
      [projectAt('course', 'active', 'career')]: project('Course'),
      [projectAt('boat', 'incubator')]: project('Boat'),
    });

  /** The entries of a result, each with the names of the groups that it is in. */
  const entriesOf = (value: object, path = ''): string[] => {
    const lists = Object.entries(value).filter(([, items]) => Array.isArray(items));
    const own = JSON.stringify(Object.entries(value).filter(([key, item]) => key !== 'total' && !Array.isArray(item)));
    if (path && lists.length === 0) return [path + own];
    return lists.flatMap(([key, items]) => items.flatMap((item: object) => entriesOf(item, `${path}${own}${key}`)));
  };

  test.each<[string, object, number]>([
    ['list_actions', { group_by: 'project' }, 15],
    ['list_actions', { group_by: 'context' }, 15],
    ['list_actions', { group_by: 'flat', filter_context: '@home' }, 5],
    ['search_actions', { query: 'call' }, 5],
    ['list_inbox', {}, 5],
    ['list_completed_actions', {}, 5],
    ['list_projects', { folder: 'all' }, 4],
    ['list_projects', { group_by: 'due_date' }, 3],
    ['list_active_projects', {}, 3],
    ['search_projects', { query: 'notes' }, 4],
    ['list_projects_needing_review', {}, 4],
    ['audit_orphan_actions', {}, 7],
  ])('the pages of %s %j add up to the whole', async (name, input, total) => {
    const { call } = busyVault();
    const whole = await call(name as 'list_inbox', input);
    expect([whole.total, entriesOf(whole).length]).toEqual([total, total]);
    for (let offset = 0; offset < total + 2; offset += 2) {
      const page = await call(name as 'list_inbox', { ...input, limit: 2, offset });
      expect([page.total, entriesOf(page)]).toEqual([total, entriesOf(whole).slice(offset, offset + 2)]);
    }
  });

  test('a result in words says when it is only a part', async () => {
    const { call } = busyVault();
    const text = async (input: object) =>
      findContract('list_active_projects')!.text!(await call('list_active_projects', input));
    expect(await text({ limit: 1 })).toContain('Showing 1 of 3.');
    expect(await text({ offset: 9 })).toContain('None of the 3 is on this page.');
    expect(await text({})).not.toContain('Showing');
  });

  test('runs and changes are paged after they are filtered', async () => {
    const { box, core, call } = openVault();
    const ids = [];
    for (const title of ['One', 'Two', 'Three']) {
      ids.unshift((await call('request_approval', { message: title })).runId);
      const change = {
        change_type: 'bugfix',
        severity: 'patch',
        description: 'd',
        files: ['a'],
        reason: 'r',
        impact: 'i',
      } as const;
      await call('add_changelog_entry', { project_path: box.repo.root, version: '1.0.0', title, ...change });
    }
    await core.idle();
    await call('cancel_run', { run_id: ids[0] });
    expect(await call('list_runs', { limit: 1, offset: 1 })).toMatchObject({ runs: [{ runId: ids[1] }], total: 3 });
    expect(await call('list_runs', { status: 'paused', offset: 1 })).toMatchObject({
      runs: [{ runId: ids[2] }],
      total: 2,
    });

    const { text, total } = await call('get_changelog', { project_path: box.repo.root, limit: 1, offset: 1 });
    expect([total, text.match(/One|Two|Three/g)]).toEqual([3, ['Two']]);
    await core.close();
  });
});
