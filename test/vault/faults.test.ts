import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { MAX_VAULT_FILE_BYTES, MAX_VAULT_FILE_LINES } from '../../src/shared/vault/limits.ts';
import { DONE, HOME, INBOX, lines, list, openVault, PHONE, project, projectAt, TODAY } from './support.ts';

const SWEEP = { text: 'Sweep', context: '@home' };
const areas = [{ name: 'Garden', kebab: 'garden' }];

describe('the config', () => {
  test('a missing one is named, and one written later applies from the next call', async () => {
    const { box, refusal, call } = openVault();
    fs.rmSync(box.home.path('config.json'));
    expect(await refusal('add_action', SWEEP)).toBe(`Configuration file not found: ${box.home.path('config.json')}`);
    expect(await call('vault_status')).toMatchObject({ ready: false, root: null });
    box.configure({ execution_system_repo_path: box.root.path('vault'), areas });
    expect(await call('list_areas')).toEqual({ areas, total: 1 });
  });

  test.each([
    ['{"areas": [', /is not valid JSON/],
    ['[]', /must hold a JSON object/],
    ['{"areas": []}', /^Configuration missing required field: execution_system_repo_path$/],
    ['{"execution_system_repo_path": "/v", "areas": []}', /^Configuration error: areas must be non-empty$/],
    ['{"execution_system_repo_path": "/v", "areas": [{"name": "A", "kebab": "../a"}]}', /areas\.0\.kebab/],
    [JSON.stringify({ execution_system_repo_path: '/v', areas, execution_system_dir: '..' }), /is outside/],
  ])('%s is refused', async (config, message) => {
    const { box, newClient } = openVault();
    box.home.write({ 'config.json': config });
    expect(await newClient('mcp').refusal('list_actions')).toMatch(message);
  });

  test("execution-system-mcp's own serves where Tarmac's names no vault, as Notepad saves it too", async () => {
    const { box, call } = openVault();
    const config = JSON.stringify({ execution_system_repo_path: box.root.path('vault'), areas }, null, 2);
    box.user.write({ '.config/execution-system-mcp/config.json': `\uFEFF${config.replaceAll('\n', '\r\n')}` });
    expect((await call('list_areas')).areas).toHaveLength(2);
    box.home.write({ 'config.json': '{"max_concurrent_runs": 2}' });
    expect(await call('list_areas')).toEqual({ areas, total: 1 });
  });

  test('the environment can name another', async () => {
    const { box, call } = openVault({}, { EXECUTION_SYSTEM_MCP_CONFIG: '~/other.json' });
    box.user.write({ 'other.json': JSON.stringify({ execution_system_repo_path: box.user.root, areas }) });
    expect(await call('list_areas')).toEqual({ areas, total: 1 });
  });
});

describe('a vault that is not all there', () => {
  test('a moved one neither reads as empty nor is started afresh', async () => {
    const { box, refusal, call } = openVault();
    fs.renameSync(box.root.path('vault'), box.root.path('moved'));
    const message = `${box.root.path('vault')} does not exist`;
    expect(await refusal('list_actions')).toContain(message);
    expect(await refusal('capture', { text: 'Sweep' })).toContain(message);
    expect(await call('vault_status')).toMatchObject({ ready: false, root: box.root.path('vault') });
  });

  test('missing folders inside it read as empty, and are made when needed', async () => {
    const { box, text, call, texts } = openVault();
    fs.rmSync(box.root.path('vault/docs'), { recursive: true });
    expect(await text('list_active_projects')).toBe('No active projects directory found');
    await call('add_to_incubating', { text: 'Pond' });
    expect(await texts()).toEqual(['Pond']);
  });

  test.each([HOME, DONE])('with %s read-only, completing changes neither file', async (name) => {
    const { files, refusal, idOf } = openVault({ [HOME]: list('- [ ] Sweep') });
    fs.chmodSync(files.path(name), 0o444);
    expect(await refusal('complete_action', { id: await idOf('Sweep') })).toContain(`${files.path(name)} is read-only`);
  });

  test('a list that is not UTF-8 is read, reported, blocks its project, and is never rewritten', async () => {
    const latin = Buffer.from(list('- [ ] Café +shed'), 'latin1');
    const { texts, refusal, call, files } = openVault({ [HOME]: latin, [projectAt('shed')]: project('Shed') });
    expect(await texts()).toEqual(['Caf\uFFFD']);
    expect((await call('vault_status')).problems).toEqual([{ file: files.path(HOME), problem: 'encoding' }]);
    expect(await refusal('complete_project', { title: 'Shed' })).toContain('1 open item');
    expect(await refusal('add_action', SWEEP)).toContain('is not UTF-8');
    expect(fs.readFileSync(files.path(HOME))).toEqual(latin);
  });

  test('an inbox that is not UTF-8 takes a capture and keeps every byte', async () => {
    const mixed = Buffer.concat([Buffer.from('\uFEFF- [ ] 💀 é\n'), Buffer.from('- [ ] Café\n', 'latin1')]);
    const { call, files } = openVault({ [INBOX]: mixed });
    const { action } = await call('capture', { text: 'Thé 💀' });
    expect((await call('list_inbox')).items).toContainEqual(action);
    expect(fs.readFileSync(files.path(INBOX))).toEqual(Buffer.concat([mixed, Buffer.from(`- [ ] ${TODAY} Thé 💀\n`)]));
    await call('undo');
    expect(fs.readFileSync(files.path(INBOX))).toEqual(mixed);
  });

  test.each(['\uFEFF', ''])(
    'a UTF-16 file is reported, never written, and might hold a blocker, case %#',
    async (bom) => {
      const wide = Buffer.from(`${bom}- [ ] Sand +shed\r\n`, 'utf16le');
      const { call, refusal, files } = openVault({ [HOME]: wide, [INBOX]: wide, [projectAt('shed')]: project('Shed') });
      expect((await call('audit_action_files')).issues).toMatchObject([{ file: '@home.md', problem: 'encoding' }]);
      expect(await refusal('complete_project', { title: 'Shed' })).toContain(`${files.path(HOME)} is not UTF-8`);
      expect(await refusal('capture', { text: 'Sweep' })).toContain(`${files.path(INBOX)} is not UTF-8`);
    },
  );

  test('dangling links, loops of them and folders named like notes hide nothing', async () => {
    const { files, projects, call } = openVault({ [projectAt('shed')]: project('Shed'), '30k-goals/active/a.md': '' });
    fs.symlinkSync('nowhere.md', files.path(projectAt('dangling')));
    fs.symlinkSync('loop.md', files.path(projectAt('loop')));
    fs.symlinkSync('.', files.path('30k-goals/active/again'));
    fs.mkdirSync(files.path(projectAt('folder')));
    expect(await projects()).toMatchObject([{ title: 'Shed' }]);
    expect(await call('list_goals')).toEqual({ active: [], incubator: [], total: 0 });
  });
});

describe('limits', () => {
  test('a list over the limit is reported and left unread, and might hold a blocker', async () => {
    const { files, text, texts, call } = openVault({
      [PHONE]: list('- [ ] Ring Jo'),
      [projectAt('shed')]: project('Shed'),
    });
    // Sparse, and more than a string can hold, so that any attempt to read it would show.
    fs.truncateSync(files.path(HOME), 2 ** 31);
    expect(await texts()).toEqual(['Ring Jo']);
    expect((await call('audit_action_files')).issues).toMatchObject([{ file: '@home.md', problem: 'too_large' }]);
    const message = `${files.path(HOME)} is over the limit of 64 MB`;
    expect(await text('add_action', SWEEP)).toContain(message);
    expect(await text('complete_project', { title: 'Shed' })).toContain(message);
  });

  test('a list of over a million lines is reported too, and none is taken past them', async () => {
    const { files, text, call } = openVault({ [HOME]: '\n'.repeat(MAX_VAULT_FILE_LINES) });
    expect(await text('add_action', SWEEP)).toMatch(/With this change, .* 1 million lines/);
    files.write({ [HOME]: '\r'.repeat(MAX_VAULT_FILE_LINES + 1) });
    expect((await call('audit_action_files')).issues).toMatchObject([{ file: '@home.md', problem: 'too_large' }]);
  });

  test('an edit that would take a file over the limit is refused', async () => {
    const { files, text } = openVault({ [HOME]: 'x'.repeat(MAX_VAULT_FILE_BYTES - 1) });
    expect(await text('add_action', SWEEP)).toMatch(/With this change, .* is over the limit of 64 MB/);
    expect(fs.statSync(files.path(HOME)).size).toBe(MAX_VAULT_FILE_BYTES - 1);
  });

  test.each([
    ['add_action', { ...SWEEP, text: 'x'.repeat(10_001) }, 'text: is over the limit of 10000 characters'],
    ['get_project', { title: 'x'.repeat(1001) }, 'title: is over the limit of 1000 characters'],
    ['add_action', { ...SWEEP, due: '1'.repeat(1e6) }, 'due: is over the limit of 1000 characters'],
    [
      'update_review_dates',
      { filter_names: Array(10_001).fill('x') },
      'filter_names: is over the limit of 10000 entries',
    ],
  ] as const)('%s refuses an argument over the limit, case %#', async (tool, input, message) => {
    expect(await openVault().refusal(tool, input)).toBe(message);
  });

  // Work that grew with the square of these sizes would run for minutes.
  test.each([' ', '>', '`', '#', ' @a', ' +1', '📅 ', '\\', "'", '\n', '\n  a', '\n```', '\n- [x] a', '\na:'])(
    'files full of %j are read and edited',
    async (piece) => {
      const run = piece.repeat(piece.includes('\n') ? 40_000 : 300_000);
      const { call, projects } = openVault({
        [HOME]: list('- [ ] Sweep', `- [ ] Long${run}x`, `${run}x`, `## ${run}x`),
        [projectAt('shed')]: lines('---', `a: "${run}x`, `b: x${run}x`, `c${run}x`, 'title: Shed', '---', run),
      });
      await call('complete_action', { file_path: 'contexts/@home.md', line_number: 5 });
      await call('undo');
      await call('sweep_completed');
      await call('audit_orphan_actions');
      await call('update_project_type', { title: 'Shed', project_type: 'habit' });
      expect(await projects()).toMatchObject([{ title: 'Shed', type: 'habit' }]);
    },
  );
});
