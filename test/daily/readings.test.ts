// MCP resources and prompts.
import { expect, test } from 'vitest';
import { handOffBox } from '../support/hand-off.ts';
import { project, projectAt } from '../vault/support.ts';

const namesOf = (things: { name: string }[]) => things.map(({ name }) => name);

test.each(['alone', 'through the app'])('every listed resource can be read, %s', async (way) => {
  const box = handOffBox();
  box.vault.write({ [projectAt('café 100%')]: project('Café') });
  if (way !== 'alone') await box.serve();
  const { client, json, child } = await box.mcp();
  let calledHere = '';
  child.stderr.on('data', (chunk) => {
    calledHere += chunk;
  });
  await json('save_brief', { kind: 'project', project: 'Café' });
  const read = async (uri: string) => ((await client.readResource({ uri })).contents[0] as { text: string }).text;

  const { resources } = await client.listResources();
  expect(namesOf(resources)).toEqual(['Daily brief', 'Weekly brief', 'Café', 'Website', 'Café']);
  expect(await Promise.all(resources.map(({ uri }) => read(uri)))).toEqual(
    [/^# \w+day/, /^# The week to/, /title: "Café"/, /## Open actions\n\n- \[ \] .*login redirect/, /^# Café/].map(
      (pattern) => expect.stringMatching(pattern),
    ),
  );
  expect(await read('tarmac://briefs/project/Website')).toContain('## Next actions');
  for (const uri of [
    'tarmac://projects/nope',
    'tarmac://briefs/saved/../00k-next-actions/completed.md',
    'file:///a',
    'tarmac://briefs/run/%',
  ])
    await expect(read(uri)).rejects.toMatchObject({ code: -32002 });
  expect(calledHere.includes('Tool called')).toBe(way === 'alone');
});

test('a long list comes in pages, and a missing vault does not fail it', async () => {
  const box = handOffBox();
  box.vault.write(Object.fromEntries(Array.from({ length: 600 }, (_, n) => [projectAt(`p${n}`), project(`P${n}`)])));
  const { client } = await box.mcp();
  const first = await client.listResources();
  const second = await client.listResources({ cursor: first.nextCursor });
  expect([new Set(namesOf([...first.resources, ...second.resources])).size, second.nextCursor]).toEqual([
    603,
    undefined,
  ]);
  box.configure({ execution_system_repo_path: box.root.path('gone') });
  expect((await client.listResources()).resources).toHaveLength(2);
});

test('the prompts come with the facts that they start from', async () => {
  const { client, json } = await handOffBox().mcp();
  const text = async (name: string) => JSON.stringify((await client.getPrompt({ name })).messages);
  expect(namesOf((await client.listPrompts()).prompts)).toEqual(['weekly_review', 'clarify_my_inbox']);
  expect(await text('clarify_my_inbox')).toContain('is empty');
  const { action } = await json('capture', { text: 'Think about fonts' });
  expect(await text('clarify_my_inbox')).toMatch(new RegExp(`${action.id}.*Think about fonts`));
  expect(await text('weekly_review')).toContain('## Due for review');

  const tools = namesOf((await client.listTools()).tools);
  const named = `${await text('weekly_review')}${await text('clarify_my_inbox')}`.match(/\b[a-z]+(_[a-z]+)+\b/g);
  expect(tools).toEqual(expect.arrayContaining(named!));
  await expect(text('nope')).rejects.toThrow("no prompt 'nope'");
});

test('both keep to --toolsets and --read-only', async () => {
  const box = handOffBox();
  await box.serve();
  const { client: vault } = await box.mcp(['--toolsets', 'vault', '--read-only']);
  expect(namesOf((await vault.listResources()).resources)).toEqual(['Website']);
  expect(namesOf((await vault.listResourceTemplates()).resourceTemplates)).toEqual(['Project']);
  await expect(vault.readResource({ uri: 'tarmac://briefs/daily' })).rejects.toThrow('--toolsets');
  const review = JSON.stringify(await vault.getPrompt({ name: 'weekly_review' }));
  expect([/can only read/.test(review), /list_runs|The week to/.test(review)]).toEqual([true, false]);

  const { client: docs } = await box.mcp(['--toolsets', 'docs']);
  expect([(await docs.listResources()).resources, (await docs.listPrompts()).prompts]).toEqual([[], []]);
  await expect(docs.readResource({ uri: 'tarmac://projects/website' })).rejects.toThrow('--toolsets');
  await expect(docs.getPrompt({ name: 'clarify_my_inbox' })).rejects.toThrow('no prompt');
});
