import fs from 'node:fs';
import { expect, test } from 'vitest';
import { COMPLETED, LAPTOP, PROJECT, WAITING } from '../support/hand-off.ts';
import { lines, list } from '../vault/support.ts';
import { DEFERRED, day, INBOX, openBusyVault, PHONE, SOMEDAY } from './busy-vault.ts';
import { projectFile } from './small-vault.ts';

test('by keyboard alone: capture, clarify, tick, and undo and redo each of them', async () => {
  const { vault, page, press, shown, selected } = await openBusyVault('', 'Ring the host');
  const before = vault.snapshot();
  await press('c');
  await page.keyboard.type('Buy stamps\n');
  await press('g', 'i');
  await selected().toContain('Buy stamps');
  await press('1');
  await page.keyboard.type('pho\n');
  await shown().toContain('All clear. Press C to capture.');

  await press('g', 'a', '/');
  await page.keyboard.type('stamps\n');
  await press('e');
  await shown('.toast').toContain('Completed “Buy stamps”');
  expect(vault.read(COMPLETED)).toContain(`- [x] ${day()} ${day()} Buy stamps @phone`);
  const after = vault.snapshot();

  await press('g', 't', 'Control+z');
  await selected().toContain('Buy stamps');
  await shown('h1').toBe('Actions');
  await press('Control+z');
  await shown('h1').toBe('Inbox');
  await press('Control+z');
  await expect.poll(() => vault.snapshot()).toEqual(before);

  await press('Control+Shift+z', 'Control+Shift+z', 'Control+Shift+z');
  await expect.poll(() => vault.snapshot()).toEqual(after);
});

test('capture makes chips of its tokens, says where the line goes, stays on Shift+Enter and keeps a draft', async () => {
  const { vault, page, press, shown } = await openBusyVault('#/inbox', 'All clear');
  await press('c');
  await page.keyboard.type('Ask @maria @ph');
  await press('Tab');
  await page.keyboard.type('due:tomorrow +webs\n');
  await shown('.capture-chips').toMatch(/@phone\s+Due tomorrow\s+The website/);
  await shown('dialog footer').toMatch(/@phone · The website · due \w{3}, /);
  await press('Shift+Enter');
  await page.keyboard.type('Half a thought');
  await expect.poll(() => vault.read(PHONE)).toContain(`Ask @maria @phone due:${day(1)} +website`);

  await press('Escape');
  await page.reload();
  await shown().toContain('All clear');
  await press('c', 'Enter');
  await expect.poll(() => vault.exists(INBOX) && vault.read(INBOX)).toContain('Half a thought');
});

test('one key clarifies each inbox item, asks only for what it lacks, and moves on', async () => {
  const items = ['Move house', 'The refund', `Prune defer:${day(9)}`, 'Renew', 'Paint', 'Pay up', 'Junk'];
  const inbox = lines(...items.map((text) => `- [ ] ${day(-5)} ${text}${text === 'Move house' ? '\n  By June' : ''}`));
  const { vault, page, press, shown } = await openBusyVault('#/inbox', 'Junk', { [INBOX]: inbox });
  await press('2');
  await page.keyboard.type('car\n');
  await press('3', '4', '4');
  await page.keyboard.type('2w\n');
  await press('5', 'e', 'Delete');
  await shown().toContain('All clear');

  await expect.poll(() => vault.read(INBOX)).toBe('');
  expect(vault.read('10k-projects/active/career/move-house.md')).toMatch(/title: Move house.*\nBy June\n$/s);
  expect(vault.read(WAITING)).toContain(`${day()} The refund @waiting`);
  expect(vault.read(DEFERRED)).toContain(`Prune @deferred defer:${day(9)}`);
  expect(vault.read(DEFERRED)).toContain(`Renew @deferred defer:${day(14)}`);
  expect(vault.read(SOMEDAY)).toContain('Paint @incubating');
  expect(vault.read(COMPLETED)).toContain('Pay up');
  expect(JSON.stringify(vault.snapshot())).not.toContain('Junk');
});

test('a bulk edit is one step of undo, and Add lines and groups follow the grouping', async () => {
  const { vault, page, button, press, shown } = await openBusyVault('#/actions', 'Ring the host');
  const before = vault.snapshot();
  await press('j', 'x', 'j', 'j', 'x');
  await shown('.bulk-bar').toContain('2 selected');
  await button('Context').click();
  await page.keyboard.type('phone\n');
  await expect
    .poll(() => vault.read(PHONE))
    .toMatch(/Fix the redirect @phone.*\n.*Back up the photos @phone\n.*Ring the host/);
  await press('Control+z');
  await expect.poll(() => vault.snapshot()).toEqual(before);
  await shown('body').toContain('Undone: ');

  await button('By context').click();
  await page.getByRole('menuitemradio', { name: 'Project' }).click();
  await shown().toMatch(/The website\s+2\s+Fix the redirect.*No project\s+2\s+Back up/s);
  await page.getByLabel('Add an action to The website').fill('Call the designer @phone due:3d');
  await press('Enter');
  await expect.poll(() => vault.read(PHONE)).toContain(`Call the designer @phone +website due:${day(3)}`);
});

test('Today reschedules what is late, brings back what was deferred, chases a wait and reopens what is done', async () => {
  const { vault, page, button, row, press, pressIn, shown } = await openBusyVault('#/today', 'Ring the host');
  await shown().toMatch(
    /1 late, 1 due today, 1 back today, 1 to follow up.*Fix the redirect.*2 days late.*Ring the host/s,
  );
  await button('Reschedule all').click();
  await page.keyboard.type('tomorrow\n');
  await button('Make next').click();
  await page.keyboard.type('phone\n');
  await pressIn('The quote', 'Follow up');
  await press('Enter');
  await expect.poll(() => vault.read(PHONE)).toMatch(/Follow up: The quote @phone \+website\n.*Order tyres @phone\n/);
  expect(vault.read(LAPTOP)).toContain(`Fix the redirect @laptop +website due:${day(1)}`);

  await row('Ring the host').getByRole('checkbox').click();
  await shown().toMatch(/Nothing is due\..*Next in @phone\s+Follow up: The quote/s);
  await button('Done today').click();
  await pressIn('Ring the host', 'Reopen');
  await shown().toContain('1 due today');
});

test('an outside edit appears in place, and keeps the selection, the focus and the typing', async () => {
  const { vault, page, press, shown, selected } = await openBusyVault('#/project/website', 'The first notes.');
  await press('j', 'j');
  vault.write({
    [LAPTOP]: lines(
      '- [ ] New on top +website',
      '- [ ] And another +website',
      '- [ ] Fix the redirect +website',
      `- [ ] Mend the footer +website due:${day(1)}`,
    ),
  });
  await selected().toMatch(/Mend the footer.*Tomorrow/s);
  await shown(':focus').toContain('Mend the footer');

  await page.getByLabel('Add an action').pressSequentially('Half a thou');
  vault.write({ [PROJECT]: projectFile('The second notes.') });
  await shown().toContain('The second notes.');
  await page.keyboard.type('ght\n');
  await expect.poll(() => vault.read(LAPTOP)).toContain('Half a thought @laptop +website');
});

test('an edit finds its action though the line changed while the date was chosen, unless it was reworded', async () => {
  const { vault, page, press, shown } = await openBusyVault('#/actions/%40phone', 'Ring the host');
  await press('j', 'd');
  vault.write({ [PHONE]: list('- [ ] Ring the host @phone +website') });
  await shown().toContain('The website');
  await page.keyboard.type('3d\n');
  await expect.poll(() => vault.read(PHONE)).toBe(list(`- [ ] Ring the host @phone +website due:${day(3)}`));

  await press('d');
  vault.write({ [PHONE]: list('- [ ] Something else @phone') });
  await shown().toContain('Something else');
  await page.keyboard.type('3d\n');
  await shown('[role=alert]').toContain('Nothing was written');
  expect(vault.read(PHONE)).toBe(list('- [ ] Something else @phone'));
});

test('rewording shows both versions of a line that changed meanwhile, and keeps the text of a write that fails', async () => {
  const { vault, page, button, press, shown, selected } = await openBusyVault('#/actions/%40phone', 'Ring the host');
  await press('j', 'Enter');
  await page.keyboard.type(' twice');
  vault.write({ [PHONE]: list('- [ ] Ring the landlord @phone') });
  await shown('[role=alert]').toContain('now reads “Ring the landlord”');
  await button('Use mine').click();
  await expect.poll(() => vault.read(PHONE)).toBe(list('- [ ] Ring the host twice @phone'));

  fs.chmodSync(vault.path(PHONE), 0o444);
  await press('Enter');
  await page.keyboard.type(' more\n');
  await shown('[role=alert]').toContain('is read-only');
  expect(await page.getByRole('textbox', { name: 'Action', exact: true }).inputValue()).toBe(
    'Ring the host twice more',
  );
  await press('Escape', 'e');
  await shown('[role=alert]').toContain('The action is as it was');
  await selected().toContain('Ring the host twice');
  expect(await page.getByRole('checkbox').isChecked()).toBe(false);
});

test('completing a project resolves its open actions, as one step of undo; a last tick asks what is next', async () => {
  const { vault, page, dialog, button, press, shown } = await openBusyVault('#/project/website', 'The first notes.');
  const before = vault.snapshot();
  await press('Control+k');
  await page.keyboard.type('>complete pro\n');
  await dialog.getByLabel('Mend the footer').selectOption('Keep, with no project');
  await dialog.getByLabel('The quote').selectOption('Delete');
  await button('Complete project').click();
  await dialog.waitFor({ state: 'hidden' });
  await shown('[aria-label=Timeline]').toContain('Fix the redirect');
  expect(vault.exists('10k-projects/completed/career/website.md')).toBe(true);
  expect(vault.read(LAPTOP)).toContain('Mend the footer @laptop\n');
  expect(vault.read(WAITING)).not.toContain('The quote');
  await press('Control+z');
  await expect.poll(() => vault.snapshot()).toEqual(before);

  // The rows can be back before the undo is answered, which then sets the selection.
  await shown('body').toContain('Undone: ');
  await shown().toContain('The quote');
  await press('Control+a', 'e');
  await button('What’s next?').click();
  await page.locator('input:focus, textarea:focus').waitFor();
  await page.keyboard.type('Announce it\n');
  await expect.poll(() => vault.read(LAPTOP)).toContain('Announce it @laptop +website');
});

test('a long list draws only what is in view; Back, the palette and an edit above all keep their place in it', async () => {
  const tasks = Array.from({ length: 3000 }, (_, n) => `- [ ] Task ${n} @laptop`);
  const { vault, page, press, shown, selected } = await openBusyVault('#/actions', 'Task 0', {
    [LAPTOP]: lines(...tasks),
  });
  expect(await page.getByRole('checkbox').count()).toBeLessThan(40);
  await press('Control+k');
  await page.keyboard.type('task 1500\n');
  await selected().toContain('Task 1500');
  const top = () => expect.poll(async () => (await page.locator('[data-current]').boundingBox())?.y);
  await top().toBeLessThan(800);
  await shown().toContain('Task 1499');
  const { y } = (await page.locator('[data-current]').boundingBox())!;

  await press('g', 'w');
  await shown().toContain('The parcel');
  await page.goBack();
  await selected().toContain('Task 1500');
  await top().toBe(y);

  vault.write({ [LAPTOP]: lines('- [ ] One more', '- [ ] Two more', ...tasks.with(1501, '- [ ] Changed @laptop')) });
  await shown().toContain('Changed');
  await top().toBe(y);
});

test('single keys can be turned off, and the theme and the compact rows are kept', async () => {
  const { page, press, shown } = await openBusyVault('#/actions', 'Ring the host');
  const state = { singleKeys: false, theme: 'dark', compact: true };
  await page.evaluate(`localStorage.preferences = '${JSON.stringify({ state, version: 0 })}'`);
  await page.reload();
  await shown().toContain('Ring the host');
  await press('g', 'w', 'ArrowDown', 'e', 'Space');
  await shown('aside').toContain('contexts/@laptop.md, line 5');
  expect((await page.locator('[data-current]').boundingBox())?.height).toBe(28);
  expect(await page.evaluate('getComputedStyle(document.body).backgroundColor')).toBe('rgb(23, 24, 27)');
});

test('in the small window, capture saves and then asks to be put away; Esc does so too, and keeps the draft', async () => {
  const { vault, page, press, shown } = await openBusyVault('#/inbox', 'All clear');
  // Stands in for the preload, over the same HTTP door.
  await page.addInitScript(`
    const headers = { Authorization: 'Bearer ' + localStorage.token };
    const bridge = {
      about: async () => ({ sample: false }),
      call: (name, input) => fetch('/api/call/' + name, { method: 'POST', headers, body: JSON.stringify(input) }).then((r) => r.json()),
      dismiss: async () => { window.dismissed = (window.dismissed ?? 0) + 1; },
    };
    window.tarmac = new Proxy(bridge, { get: (_, name) => bridge[name] ?? (async () => {}) });`);
  await page.evaluate(`history.replaceState(null, '', '#/capture')`);
  await page.reload();
  const dismissed = () => expect.poll(() => page.evaluate('window.dismissed'));
  await shown().toContain('Save and stay');
  await page.keyboard.type('Ring the bank @phone\n');
  await dismissed().toBe(1);
  expect(vault.read(PHONE)).toContain('Ring the bank @phone');

  await page.keyboard.type('Half a thought');
  await press('Escape');
  await dismissed().toBe(2);
  expect(await page.getByRole('combobox').inputValue()).toBe('Half a thought');
});

test('a priority and a repeat are typed, chosen and removed, and a line keeps its own spelling', async () => {
  const { vault, page, press, shown, row, button } = await openBusyVault('#/actions', 'Ring the host');
  vault.write({ [PHONE]: list('- [ ] (A) Call the bank') });
  await row('Call the bank').getByRole('img', { name: 'High priority' }).click();
  await press('!');
  await page.keyboard.type('low\n');
  await expect.poll(() => vault.read(PHONE)).toBe(list('- [ ] (C) Call the bank'));
  await press('Space');
  await button('Low').click();
  await page.keyboard.type('no\n');
  await expect.poll(() => vault.read(PHONE)).toBe(list('- [ ] Call the bank'));

  await press('c');
  await page.keyboard.type('Water the fern pri:m');
  await press('Tab');
  await page.keyboard.type('rec:2w ');
  await shown('.capture-chips').toMatch(/Medium priority\s+Repeats every 2 weeks/);
  await press('Enter');
  await shown('.toast').toContain('Captured “Water the fern” to Inbox');
  await expect.poll(() => vault.read(INBOX)).toContain('Water the fern pri:medium rec:2w');
});

test('a repeat is chosen in the details, and neither it nor a second tag keeps a project from being completed', async () => {
  const { vault, page, dialog, button, press, shown, row } = await openBusyVault('#/project/website', 'Mend', {
    [LAPTOP]: list('- [ ] Mend the footer @laptop +garden +website'),
    [WAITING]: list(),
  });
  await row('Mend the footer').getByText('Mend the footer').click();
  await press('Space');
  await page.locator('dl > div', { hasText: 'Repeats' }).getByRole('button').click();
  await page.keyboard.type('3 days');
  await press('ArrowDown', 'Enter');
  await shown('dl.action-item-fields').toContain('Every 3 days from its due date');
  await expect.poll(() => vault.read(LAPTOP)).toContain('+garden +website rec:+3d\n');

  await press('Control+k');
  await page.keyboard.type('>complete pro\n');
  await dialog.getByLabel('Mend the footer').waitFor();
  await button('Complete project').click();
  await expect.poll(() => vault.exists('10k-projects/completed/career/website.md')).toBe(true);
  expect(vault.read(LAPTOP)).toBe(list('- [ ] Mend the footer @laptop +garden rec:+3d'));
});
