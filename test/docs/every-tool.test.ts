import { expect, test } from 'vitest';
import { z } from 'zod';
import type { Contract } from '../../src/shared/contracts/contract.ts';
import { contracts } from '../../src/shared/operations/index.ts';
import { Folder, sandbox } from '../support/sandbox.ts';

type Schema = z.core.JSONSchema.JSONSchema;

const LONG = 'long'.repeat(25_000);

/** What gets a call past its other arguments, so that the odd one reaches the tool. No flag is ever turned on. */
function plausibleValue(name: string, schema: Schema, project: string): unknown {
  if (schema.enum) return schema.enum[0];
  if (schema.type === 'array') return [plausibleValue(name, schema.items as Schema, project)];
  if (schema.format === 'date') return '2030-01-01';
  if (schema.type !== 'string') return { boolean: false, object: {} }[`${schema.type}`] ?? 1;
  return (
    { project_path: project, version: '1.0.0', plan_file_path: 'plan.json', context: '@home' }[name] ?? 'plain-words'
  );
}

function oddInputs({ input }: Contract, project: string, outside: string): Record<string, unknown>[] {
  const { properties = {}, required = [] } = z.toJSONSchema(input, { io: 'input' });
  const schemas = Object.entries(properties as Record<string, Schema>);
  const validInput = Object.fromEntries(
    schemas
      .filter(([name]) => required.includes(name))
      .map(([name, schema]) => [name, plausibleValue(name, schema, project)]),
  );
  const texts = ['', LONG, 'Ünï 貸出 🪜\u202e\0\ud800', '../outside/kept.md', '..\\outside', `${outside}/kept.md`];
  const varied = schemas.flatMap(([name, { type }]) =>
    [null, ...texts.map((text) => (type === 'array' ? [text] : text))].map((odd) => ({ ...validInput, [name]: odd })),
  );
  return [{}, validInput, { ...validInput, [LONG]: null }, ...varied];
}

test('every tool meets odd arguments with a result or a categorised error, and the log has each call', {
  timeout: 300_000,
}, async () => {
  const box = sandbox();
  box.repo.write({ 'plan.json': '{}', 'src/a.tsx': 'export const A = () => <Button size="sm" />;' });
  box.vault.write({ '00k-next-actions/contexts/@home.md': '' });
  const outside = new Folder(box.root.path('outside')).write({ 'kept.md': 'untouched words' });
  const { call, child } = await box.mcp();

  const calls: { tool: string; failed: boolean }[] = [];
  for (const contract of contracts) {
    for (const input of oddInputs(contract, box.repo.root, outside.root)) {
      const { text, isError } = await call(contract.name, input);
      const label = `${contract.name} ${JSON.stringify(input).replaceAll(LONG, '…')}: ${text.slice(0, 300)}`;
      calls.push({ tool: contract.name, failed: isError });
      expect(text, label).not.toMatch(/^$|untouched words|\n\s+at .*:\d+:\d+/);
      if (!isError || contract.toolset !== 'docs') continue;
      expect(text, label).toMatch(/^❌ .+\n\n💡 .+$/);
      expect(text, label).not.toContain(LONG.slice(0, 201));
    }
  }

  const logged = box.home
    .read('logs/calls.jsonl')
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line));
  expect(logged.map(({ tool, error }) => ({ tool, failed: error !== null }))).toEqual(calls);
  expect(logged.filter(({ error }) => error === 'internal')).toEqual([]);
  expect(box.home.read('logs/calls.jsonl')).not.toContain('貸出');
  expect(outside.snapshot()).toEqual({ 'kept.md': 'untouched words' });
  expect([child.exitCode, (await call('list_templates')).isError]).toEqual([null, false]);
});

test('--read-only keeps the seven docs tools that never write, and logs a call of another', async () => {
  const box = sandbox();
  const { client, call } = await box.mcp(['--toolsets', 'docs', '--read-only']);
  expect((await client.listTools()).tools.map(({ name }) => name).sort()).toEqual([
    'check_consistency',
    'get_changelog',
    'get_planning_template',
    'get_template',
    'list_templates',
    'update_changelog',
    'validate_implementation_plan',
  ]);
  expect((await call('api_inventory', { project_path: box.repo.root })).text).toMatch(/^❌ Permission denied: Tool/);
  expect(JSON.parse(box.home.read('logs/calls.jsonl'))).toMatchObject({
    tool: 'api_inventory',
    error: 'permission_denied',
  });
});

test('a text tool gives its object too, alone and through the app; a JSON tool gives only text', async () => {
  const box = sandbox();
  const { client } = await box.mcp();
  const results = () =>
    Promise.all(['list_templates', 'get_planning_template'].map((name) => client.callTool({ name })));
  const alone = await results();
  expect(alone.map(({ structuredContent }) => structuredContent)).toEqual([
    { templates: expect.arrayContaining(['readme']), total: 7 },
    undefined,
  ]);
  await box.serve();
  expect(await results()).toEqual(alone);
});
