import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { createCore } from '../src/main/core/index.ts';
import { openHome } from '../src/main/platform/system/home.ts';
import { settingsContracts } from '../src/shared/operations/settings.ts';
import { setUpContracts } from '../src/shared/operations/vault/set-up.ts';
import { sandbox } from './support/sandbox.ts';

function person(config?: Record<string, unknown>) {
  const box = sandbox(config);
  const core = createCore({ home: openHome(box.env) });
  onTestFinished(() => core.close());
  const call = async (name: string, input = {}) => core.call(name as never, input as never, { door: 'window' });
  return { box, core, call, config: () => JSON.parse(box.home.read('config.json')) };
}

test('no setting can be read or changed over MCP', async () => {
  const { core } = person();
  for (const { name } of [...settingsContracts, ...setUpContracts])
    expect(await core.invoke(name, {}, { caller: { door: 'mcp' } })).toMatchObject({ error: { code: 'person_only' } });
});

test('a preference is checked and saved beside the other keys, and a bad one in the file reads as the usual', async () => {
  const { call, config } = person({ mine: 1, hide_titles: 'yes', brief_time: '07:30' });
  expect(await call('update_preferences', { max_concurrent_runs: 2 })).toMatchObject({
    hide_titles: false,
    brief_time: '07:30',
  });
  const bad = [
    { max_concurrent_runs: 0 },
    { brief_time: '25:00' },
    { capture_shortcut: 'Shift+A' },
    { capture_shortcut: 'Mod+é' },
  ];
  for (const change of bad) await expect(call('update_preferences', change)).rejects.toThrow(Object.keys(change)[0]);
  expect(config()).toMatchObject({ mine: 1, max_concurrent_runs: 2, brief_time: '07:30' });
});

test.each([
  ['postgres://me:hunter2@db.invalid:5433/runs', 'db.invalid:5433/runs'],
  ['postgres://db.invalid/runs?password=hunter2', 'db.invalid/runs'],
  ['postgres://me:12/hunter2@db.invalid/runs', undefined],
  ['host=db.invalid password=hunter2', undefined],
])('the store %s is shown without its password', async (store, place) => {
  const settings = await person({ store }).call('get_settings');
  expect(settings).toMatchObject({ store: { kind: 'postgres', place } });
  expect(JSON.stringify(settings)).not.toContain('hunter2');
});

test('a config that is not JSON is refused without quoting the password beside its fault', async () => {
  const { box, call } = person();
  box.home.write({ 'config.json': '{"stores": ["postgres://me:hunter2@h",]}' });
  await expect(call('get_settings')).rejects.toThrow(/is not valid JSON at line 1, column 39$/);
});

test('a store that does not open is not saved', async () => {
  const { call, config } = person();
  await call('set_store', { store: 'fs' });
  await expect(call('set_store', { store: 'mysql://me:hunter2@db' })).rejects.toThrow(/^Unknown store\. /);
  expect(config().store).toBe('fs');
});

test('an area or a context is removed only if nothing goes with it', async () => {
  const { box, call, config } = person({ areas: [{ name: 'Health', kebab: 'health', colour: 'red' }] });
  const lists = '00k-next-actions/contexts';
  box.vault.write({ [`${lists}/@home.md`]: '# Home\r\n\r\nA note\r\n', [`${lists}/@car.md`]: '# Car\r\n\r\n' });
  await expect(call('remove_area', { name: 'Health' })).rejects.toThrow('at least one area');
  await call('add_area', { name: 'Family & Friends' });
  await expect(call('add_area', { name: 'HEALTH' })).rejects.toThrow("an area 'Health' already");
  expect(config().areas).toEqual([
    { name: 'Health', kebab: 'health', colour: 'red' },
    { name: 'Family & Friends', kebab: 'family-friends' },
  ]);
  box.vault.write({ '10k-projects/active/health/run.md': '---\ntitle: Run\n---\n' });
  await expect(call('remove_area', { name: 'health' })).rejects.toThrow('Health has 1 project');

  const before = box.vault.snapshot();
  for (const name of ['../out', 'two words', 'a:b', '@Waiting', 'HOME'])
    await expect(call('add_context', { name })).rejects.toThrow(/one word|already/);
  for (const name of ['@home', '@waiting']) await expect(call('remove_context', { name })).rejects.toThrow(name);
  expect(await call('add_context', { name: 'büro' })).toEqual({ context: '@büro' });
  await call('remove_context', { name: '@büro' });
  expect(box.vault.snapshot()).toEqual(before);
  await call('remove_context', { name: '@car' });
  expect(box.vault.exists(`${lists}/@car.md`)).toBe(false);
});

test.runIf(process.platform !== 'win32')('the installed command runs, and never replaces another program', async () => {
  const { box, call } = person();
  const file = box.user.path('.local/bin/tarmac');
  await call('install_command');
  expect(await call('install_command')).toEqual({ file, onPath: false });
  expect(execFileSync(file, ['call', 'list_areas', '{ }'], { env: box.env, encoding: 'utf8' })).toContain('Health');
  fs.writeFileSync(file, 'mine');
  await expect(call('install_command')).rejects.toThrow('is there already');
});

test('a client that sends its whole handshake at once is still known by its name', async () => {
  const box = sandbox();
  const url = new URL((await box.serve()).url);
  const params = { protocolVersion: '2025-06-18', capabilities: {}, clientInfo: { name: 'hasty', version: '1' } };
  const messages = [{ id: 1, method: 'initialize', params }, { method: 'notifications/initialized' }];
  box
    .start(['mcp'])
    .stdin.write(messages.map((message) => `${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`).join(''));
  const request = { method: 'POST', headers: { Authorization: `Bearer ${url.searchParams.get('token')}` }, body: '{}' };
  await expect
    .poll(async () => (await fetch(`${url.origin}/api/call/get_mcp_clients`, request)).json())
    .toMatchObject({ value: { clients: [{ name: 'hasty', connected: true, readOnly: false }] } });
});
