import { expect, test } from 'vitest';
import { sandbox } from '../support/sandbox.ts';
import { HOME, list } from './support.ts';

const title = 'Shed';
const forShed = { text: 'Timber', project: 'shed' };

/** In an order in which each succeeds. An `id` is filled in with the last one seen. */
const TOUR: [tool: string, input: Record<string, unknown>, answer: string][] = [
  ['list_areas', {}, '"kebab":"health"'],
  ['list_goals', {}, '{"active":[],"incubator":[],"total":0}'],
  ['create_project', { title, area: 'Health', type: 'standard', folder: 'incubator' }, "created project 'Shed' at "],
  ['activate_project', { title }, "✓ Successfully activated project 'Shed' (added started date: "],
  ['update_project_due_date', { title, due_date: '2099-01-01' }, "updated due date for 'Shed' to 2099-01-01"],
  ['update_project_area', { title, new_area: 'career' }, "updated area for 'Shed' to Career"],
  ['audit_orphan_projects', {}, '"filename":"shed"'],
  ['update_project_type', { title, project_type: 'habit' }, "updated type for 'Shed' to habit"],
  ['update_project_repo', { title, repo: '~/code' }, 'shed.md'],
  ['list_active_projects', {}, 'Career:\n  • Shed [habit] (2099-01-01 - '],
  ['list_projects', {}, '"group_name":"Career"'],
  ['search_projects', { query: 'parking' }, '"snippet":"## Ideas Parking Lot"'],
  ['get_project', { title }, '"due":"2099-01-01"'],
  ['complete_project', { title }, "✓ Successfully completed project 'Shed'\n  Moved from: "],
  ['reopen_project', { title }, 'shed.md'],
  ['move_project_to_incubator', { title }, 'to incubator (removed started date)'],
  ['descope_project', { title }, "descoped project 'Shed' (added descoped date: "],
  ['undo', {}, "Descope project 'Shed'"],
  ['add_action', { text: 'Sand', context: '@home' }, '✓ Successfully added action to @home.md'],
  ['add_to_waiting', forShed, '✓ Successfully added to @waiting.md'],
  ['add_to_deferred', forShed, '✓ Successfully added to @deferred.md'],
  ['add_to_incubating', forShed, '✓ Successfully added to @incubating.md'],
  ['list_actions', {}, '"group_name":"Incubator Projects"'],
  ['capture', { text: 'Oil' }, '"state":"inbox"'],
  ['list_inbox', {}, '"text":"Oil"'],
  ['update_action', { id: '', context: '@home' }, '"context":"@home"'],
  ['search_actions', { query: 'oil' }, '"action_text":"Oil"'],
  ['complete_action', { id: '' }, '✓ Successfully completed action from contexts/@home.md'],
  ['list_completed_actions', {}, '"text":"Oil"'],
  ['reopen_action', { id: '' }, '"state":"next"'],
  ['delete_action', { id: '' }, '"text":"Oil"'],
  ['sweep_completed', {}, '{"moved":0}'],
  ['audit_projects', {}, '{"issues":[],"total":0}'],
  ['audit_action_files', {}, '{"issues":[],"total":0}'],
  ['audit_orphan_actions', {}, '{"orphan_actions":[],"invalid_contexts":[],"total":0}'],
  ['list_projects_needing_review', { days_threshold: 0 }, '"title":"Shed"'],
  ['list_actions_needing_review', { days_threshold: 0 }, '"file":"@home.md"'],
  ['update_review_dates', { target_type: 'all' }, 'updated review dates for 5 items'],
];

test('every tool of the vault answers over MCP', async () => {
  const box = sandbox();
  box.vault.write({ [HOME]: list() });
  const { client, call } = await box.mcp(['--toolsets', 'vault']);
  const offered = (await client.listTools()).tools.map(({ name }) => name);
  expect(TOUR.map(([tool]) => tool).sort()).toEqual(offered.sort());

  let id: string | undefined;
  for (const [tool, input, answer] of TOUR) {
    const result = await call(tool, 'id' in input ? { ...input, id } : input);
    expect(result, tool).toEqual({ isError: false, text: expect.stringContaining(answer) });
    id = /"id":"(\w+)"/.exec(result.text)?.[1] ?? id;
  }
});

test('each kind of tool fails in its own style', async () => {
  const { call } = await sandbox().mcp();
  const results = await Promise.all(
    ['activate_project', 'complete_project', 'get_project'].map((tool) => call(tool, { title })),
  );
  expect(results).toEqual(
    [
      "Error: Project 'Shed' not found in incubator folder",
      "✗ Error: Project 'Shed' not found in active folder",
      `{"error":"Project 'Shed' not found"}`,
    ].map((text) => ({ text, isError: true })),
  );
});
