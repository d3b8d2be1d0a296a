import fs from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test, vi } from 'vitest';
import { watchVault } from '../../src/main/vault/watch.ts';
import { HOME, list, openVault, project, projectAt, type TestVault } from './support.ts';

/** `reported` checks that a change is followed by a report. */
async function watching({ options }: TestVault) {
  const onChange = vi.fn();
  const stop = await watchVault(options, onChange);
  onTestFinished(stop);
  async function reported(change: () => unknown) {
    onChange.mockClear();
    await change();
    await expect.poll(() => onChange.mock.calls.length).toBeGreaterThan(0);
  }
  return { reported, stop, onChange };
}

const CHANGES: [string, (vault: TestVault) => unknown][] = [
  ['a save in place', ({ files }) => files.write({ [HOME]: list('- [ ] Sweep') })],
  [
    'a save by renaming',
    ({ files, box }) => fs.renameSync(box.root.write({ 'new.md': list() }).path('new.md'), files.path(HOME)),
  ],
  ['a removed list', ({ files }) => fs.rmSync(files.path(HOME))],
  ['a project in a new folder', ({ files }) => files.write({ [projectAt('shed')]: project('Shed') })],
  ["Tarmac's own write", ({ call }) => call('capture', { text: 'Sweep' })],
  ['an edit to the config', ({ box }) => box.configure({ areas: [{ name: 'Home', kebab: 'home' }] })],
];

test.each(CHANGES)('the watcher reports %s', async (_, change) => {
  const vault = openVault();
  const { reported } = await watching(vault);
  await reported(() => change(vault));
});

test('the watcher reports an edit in a folder that is newer than it, and behind a link', async () => {
  const vault = openVault();
  const outside = vault.box.user.write({ 'phone.md': list() });
  const { reported } = await watching(vault);
  await reported(() => vault.files.write({ [projectAt('shed')]: project('Shed') }));
  await reported(() => fs.symlinkSync(outside.path('phone.md'), vault.files.path(HOME.replace('home', 'away'))));
  for (const edit of [
    () => fs.appendFileSync(vault.files.path(projectAt('shed')), 'More\n'),
    () => fs.appendFileSync(outside.path('phone.md'), '- [ ] Call\n'),
  ]) {
    // So that no late report of the change before passes for this one's.
    await sleep(100);
    await reported(edit);
  }
});

test('an idle watcher has one timer, which fires every five seconds', async () => {
  const timers = vi.spyOn(globalThis, 'setInterval');
  onTestFinished(() => timers.mockRestore());
  await watching(openVault());
  expect(timers.mock.calls.map(([, delay]) => delay)).toEqual([5000]);
});

test('the watcher follows the config to another vault', async () => {
  const vault = openVault();
  const { reported } = await watching(vault);
  const other = vault.box.user.write({ [`notes/${HOME}`]: list() });
  await reported(() =>
    vault.box.configure({ execution_system_repo_path: other.path('notes'), execution_system_dir: '.' }),
  );
  await reported(() => other.write({ [`notes/${HOME}`]: list('- [ ] Sweep') }));
});

test('a watcher started with no config reports the vault that is then set up', async () => {
  const vault = openVault();
  fs.rmSync(vault.box.home.root, { recursive: true });
  const { reported } = await watching(vault);
  await reported(() => vault.box.home.write({ 'config.json': '{}' }));
  await reported(() => vault.call('init_vault', { dir: vault.box.root.path('vault') }));
  await reported(() => vault.files.write({ [HOME]: list('- [ ] Sweep') }));
});

test('the watcher reports a vault that goes away, comes back and is edited', async () => {
  const vault = openVault();
  const [here, away] = [vault.box.root.path('vault'), vault.box.root.path('away')];
  const { reported } = await watching(vault);
  await reported(() => fs.renameSync(here, away));
  await reported(() => fs.cpSync(away, here, { recursive: true }));
  await reported(() => vault.files.write({ [HOME]: list('- [ ] Sweep') }));
});

test('a stopped watcher reports nothing', async () => {
  const vault = openVault();
  const [stopped, live] = [await watching(vault), await watching(vault)];
  await stopped.stop();
  await live.reported(() => vault.files.write({ [HOME]: list('- [ ] Sweep') }));
  expect(stopped.onChange).not.toHaveBeenCalled();
});
