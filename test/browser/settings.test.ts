import path from 'node:path';
import { expect, test } from 'vitest';
import { openDatabase } from '../../src/main/platform/files/sqlite.ts';
import { CHANNELS } from '../../src/shared/contracts/page.ts';
import { startDesktop } from '../desktop/desktop.ts';
import { BIN, type Sandbox, sandbox } from '../support/sandbox.ts';
import { workflowBox } from '../support/workflows.ts';
import { expectAccessible } from './axe.ts';
import { openTab } from './tab.ts';

const SCRIPTED = path.resolve(import.meta.dirname, '../support/scripted-agent.mjs');

const configOf = (box: Sandbox) => expect.poll(() => JSON.parse(box.home.read('config.json')));

async function settings(box: Sandbox, first: string) {
  const tab = await openTab(`${(await box.serve()).url}#/settings/${first}`);
  const turnTo = (name: string) => tab.page.getByRole('navigation', { name: 'Settings pages' }).getByText(name).click();
  return { tab, turnTo, ...tab };
}

test('Settings shows the space that runs take, and deletes old ones only when asked', async () => {
  const box = workflowBox();
  box.save([{ id: 'loud', bash: 'head -c 3000000 /dev/urandom | base64' }]);
  const [old, recent] = [await box.workflow('run', 'flow'), await box.workflow('run', 'flow')];
  const longAgo = new Date(Date.now() - 60 * 86_400_000).toISOString();
  const database = openDatabase(box.home.path('workflows.db'));
  database.prepare('UPDATE workflow_runs SET status_at = ? WHERE id = ?').run(longAgo, old.runId);
  database.close();

  const { tab, dialog, button, shown } = await settings(box, 'runs');
  await shown().toMatch(/of 2 runs\.\s+[78]\.\d MB.*Logs and artifacts.*\s7\.\d MB.*Worktrees.*\s0 B/s);
  await button('Clean up…').click();
  await expectAccessible(tab, 'That is 1 run.');
  await dialog.getByRole('combobox').selectOption('a year ago');
  await shown('dialog').toContain('No run is that old.');
  expect(await button('Delete old runs').isDisabled()).toBe(true);
  await button('Go back').click();
  expect((await box.workflow('status')).runs).toHaveLength(2);

  await button('Clean up…').click();
  await button('Delete old runs').click();
  await shown().toMatch(/of 1 run\.\s+[34]\.\d MB.*Logs and artifacts.*\s3\.\d MB.*Deleted 1 run\./s);
  expect((await box.workflow('status')).runs).toMatchObject([{ runId: recent.runId }]);
  expect(box.home.exists(`logs/runs/${old.runId}`)).toBe(false);
});

test('a setting is saved as it is changed, and is there after a reload', async () => {
  const box = sandbox();
  const { tab, page, turnTo, press, shown, button } = await settings(box, 'vault');
  await page.getByLabel('Days between reviews').fill('0');
  await press('Enter');
  await page.getByRole('alert').waitFor();
  await page.getByLabel('Days between reviews').fill('14');
  await page.getByLabel('Contexts').fill('studio');
  await press('Enter');
  await expectAccessible(tab, '@studio');
  await turnTo('Notifications');
  await page.getByLabel('Hide titles').check();
  await page.getByLabel('The morning brief is ready').check();
  await expectAccessible(tab, 'Time of the morning brief');
  await turnTo('Runs');
  await page.getByLabel('Keep runs in').selectOption('Postgres');
  await page.getByLabel('Postgres URL').fill('postgress://me:hunter2@db');
  await button('Connect and save').click();
  await expectAccessible(tab, 'The store was not changed');
  await shown().not.toContain('hunter2');
  await turnTo('About');
  await expectAccessible(tab, box.home.root);
  await page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
  await button('Copy diagnostics').click();
  await expect.poll(() => page.evaluate('navigator.clipboard.readText()')).toMatch(/^Tarmac \d.*workflows\.db/s);
  await turnTo('Appearance');
  await expectAccessible(tab, 'Compact rows');
  await page.getByLabel('Theme').selectOption('Dark');
  await configOf(box).toMatchObject({ review_interval_days: 14, hide_titles: true, notify_brief: true });

  await page.reload();
  await turnTo('Vault');
  expect(await page.getByLabel('Days between reviews').inputValue()).toBe('14');
  expect(await page.locator('html').getAttribute('data-theme')).toBe('dark');
});

test('agents are tested and chosen, and what a repository allows is changed and revoked', async () => {
  const box = sandbox();
  const scripted = (name: string) => ({ command: process.execPath, args: [SCRIPTED, box.root.path(`${name}.json`)] });
  const signedOut = { errors: { 'session/new': { code: -32000, message: 'Authentication required' } } };
  box.root.write({
    'good.json': JSON.stringify({ log: box.root.path('good.jsonl') }),
    'stranger.json': JSON.stringify({ log: box.root.path('stranger.jsonl'), ...signedOut }),
  });
  box.configure({
    agents: { good: scripted('good'), stranger: scripted('stranger') },
    trusted_folders: [box.repo.root],
    repositories: { [box.repo.root]: { answers: [{ rule: 'execute: npm test', decision: 'approve' }] } },
  });
  const { tab, page, turnTo, button, shown, press } = await settings(box, 'agents');
  const card = (name: string) => page.getByRole('region', { name, exact: true });
  await shown('[aria-label=claude]').toMatch(/Not found.*Install.*tarmac agent add claude/s);
  await button('Test', card('good')).click();
  await button('Test', card('stranger')).click();
  await button('Make default', card('good')).click();
  await shown('[aria-label=good]').toMatch(/Default.*Ready/s);
  await expectAccessible(tab, 'Not signed in');

  await turnTo('Repositories');
  await expectAccessible(tab, 'Files to copy');
  await page.getByLabel('Permission level').selectOption('ask');
  await page.getByLabel('Check', { exact: true }).fill('npm test');
  await press('Enter');
  await button('Revoke execute: npm test').click();
  await shown().not.toContain('Always allowed');
  await button(`Stop trusting ${box.repo.root}`).click();
  const repositories = { [box.repo.root]: { permissions: 'ask', check: 'npm test', answers: [] } };
  await configOf(box).toMatchObject({ default_agent: 'good', trusted_folders: [], repositories });
  await button('Forget…').click();
  await button('Forget').click();
  await configOf(box).not.toHaveProperty(['repositories', box.repo.root]);
});

test('an MCP client is given its exact command, and shows as connected before its first call', async () => {
  const box = sandbox();
  const { tab, page, shown } = await settings(box, 'mcp');
  await page.getByLabel('Access').selectOption('Read-only');
  await shown('pre').toBe(
    `claude mcp add --scope user tarmac --env TARMAC_HOME=${box.home.root} -- ${process.execPath} ${BIN} mcp --read-only`,
  );
  await page.getByLabel('Client', { exact: true }).selectOption('Another client');
  await shown().toContain('Waiting for a connection');

  const client = await box.mcp(['--read-only']);
  await shown().toMatch(/test-client\s+Read-only\s+Connected/);
  await shown().not.toContain('Waiting for a connection');
  await client.call('list_areas');
  await expectAccessible(tab, 'list_areas');
  client.child.stdin.end();
  await shown().toContain('Connected earlier');
});

test('in the window, the capture shortcut says that it was refused, and is rebound by pressing another', async () => {
  const shell = await startDesktop({ takenShortcuts: ['CommandOrControl+Shift+Space'] });
  // The served page, with the shell in the place of its HTTP calls.
  const { tab, page, button, press, shown, turnTo } = await settings(sandbox(), 'shortcuts');
  await page.exposeFunction('invoke', (channel: string, ...args: unknown[]) => shell.invoke(channel, args));
  await page.addInitScript(`window.tarmac = {
    about: () => invoke('${CHANNELS.about}'),
    call: (name, input) => invoke('${CHANNELS.call}', name, input),
    onChange() {}, onNavigate() {}, onCommand() {},
  }`);
  await page.reload();
  await expectAccessible(tab, 'could not be registered');
  await button('Change').click();
  await press('c', 'Control+Alt+KeyJ');
  await shown().not.toContain('could not be registered');
  expect([...shell.shortcuts.keys()]).toEqual(['CommandOrControl+Alt+J']);

  await turnTo('Notifications');
  await button('Send a test').click();
  await expect.poll(() => shell.notifications.at(-1)?.options.title).toBe('Notifications are on');
});
