import { expect, test } from 'vitest';
import { LAPTOP, PROJECT } from '../support/hand-off.ts';
import { agentAtWork } from './agent-work.ts';
import { expectAccessible } from './axe.ts';
import { projectFile, smallVault } from './small-vault.ts';
import { openTab } from './tab.ts';

test('a failed run opens at its error, and a retry is kept apart in the log', async () => {
  const box = smallVault();
  const bash =
    'seq 5000 >&2; echo "<b>said</b>"; test -e "$ARTIFACTS_DIR/tried" || { touch "$ARTIFACTS_DIR/tried"; exit 7; }';
  box.save([
    { id: 'first', bash: 'echo fine' },
    { id: 'flaky', depends_on: ['first'], bash },
  ]);
  const tab = await openTab(`${(await box.serve()).url}#/workflows/flow`);
  const { page, dialog, button, shown, press, goTo } = tab;
  await button('Run').click();
  await button('Run', dialog).click();
  await shown('.log').toMatch(/<b>said<\/b>\s+Exit code 7/);
  await expectAccessible(tab, 'Retry failed steps');
  expect(await page.locator('.log-line').count()).toBeLessThan(300);

  await button('Retry failed steps').click();
  await shown().toMatch(/Status\s+Completed/);
  await press('ControlOrMeta+f');
  await page.keyboard.type('started AGAIN');
  await shown('.log').toMatch(/Exit code 7\s+Started again/);
  await page.getByLabel('Search the log').fill('4321');
  await press('Enter');
  await shown('[role=status]').toContain('2 of 2');
  await page.locator('[data-marked] a').click();
  await page.reload();
  await shown('[data-marked] code').toBe('4321');

  await page.getByRole('button', { name: 'flaky' }).click();
  await press('ArrowLeft');
  await shown('.log').toMatch(/^1\s+fine\s+Exit code 0$/);
  await goTo('Runs');
  await expectAccessible(tab, 'by you');
});

test('the log folds tool calls, and a search opens them', async () => {
  const box = agentAtWork();
  const client = await box.connect();
  const { runId } = await client.handOff();
  await client.stopped(runId);
  const tab = await openTab(`${(await box.serve()).url}#/runs/${runId}`);
  const { page, button, shown } = tab;
  await shown('.log').toMatch(/Read login\.js\s+Read auth\.js\s+Failed\s+Sign-in forgets/);
  await page.getByLabel('Search the log').fill('currentUser');
  await shown('.log').toContain('const user = currentUser(request);');
  await expectAccessible(tab, '1,234');
  await button('List').click();
  await shown('[aria-label=Steps]').toMatch(/review\s+after plan\s+Needs you.*accept\s+after check\s+Not started/s);
});

test('an invalid workflow stays listed with its line, and a built-in one can be duplicated', async () => {
  const box = smallVault();
  box.home.write({
    'workflows/torn.yaml': 'name: torn\ndescription: Torn\nnodes:\n  - id: a\n    bash: ls\n    depends_on: [b]\n',
  });
  box.save([{ id: 'a', bash: 'true' }], { name: 'nightly', schedule: '0 7 1 1 *' });
  const tab = await openTab(`${(await box.serve()).url}#/workflows`);
  const { page, dialog, button, shown, goTo } = tab;
  await expectAccessible(tab, 'Invalid');
  await page.getByRole('row', { name: 'torn' }).click();
  await shown('[role=alert]').toMatch(/torn\.yaml:\d/);
  await expectAccessible(tab, 'cannot run until');

  await goTo('Workflows');
  await page.getByRole('row', { name: /^implement/ }).click();
  await button('Duplicate').click();
  await button('Duplicate', dialog).click();
  await expectAccessible(tab, 'name: my-implement');
  expect(box.home.read('workflows/my-implement.yaml')).toContain('# Outside a worktree');
});

test('a brief links what it names, and Regenerate asks before it replaces an edit', async () => {
  const box = smallVault();
  const tab = await openTab(`${(await box.serve()).url}#/briefs/now/project/website`);
  const { page, dialog, button, shown } = tab;
  await button('Save to vault').click();
  await button('Regenerate').waitFor();
  const file = 'briefs/projects/website.md';
  box.vault.write({ [file]: `${box.vault.read(file)}\nMy own words.\n` });
  await expectAccessible(tab, 'My own words.');
  await button('Regenerate').click();
  await button('Replace', dialog).click();
  await shown().not.toContain('My own words.');
  await page.getByRole('link', { name: 'Fix the redirect' }).click();
  await shown('[data-current]').toContain('Fix the redirect');
});

test("a project's Docs tab drafts a document, audits the code and turns a plan into actions", async () => {
  const box = agentAtWork();
  const plan = {
    UNIVERSAL_PLANNING_STRUCTURE: { '5_task_id_system': ['OUT-001: End the session', 'OUT-002: Say so'] },
  };
  box.repo.write({ 'coderef/working/sign-out/plan.json': JSON.stringify(plan) });
  const tab = await openTab(`${(await box.serve()).url}#/project/website/docs`);
  const { dialog, button, shown, press } = tab;
  await button('Draft API.md').click();
  await expectAccessible(tab, 'Measured from the code');
  await button('Save the file', dialog).click();
  await button('Refresh API.md').waitFor();
  expect(box.repo.read('coderef/foundation-docs/API.md')).toContain('<!--');
  await button('Run audit').click();
  await expectAccessible(tab, '100 of 100, grade A');
  await button('Turn into actions').click();
  await press('Enter');
  await shown('body').toContain('Added 2 actions');
  expect(box.vault.read('00k-next-actions/contexts/@laptop.md')).toContain('task:sign-out/');
});

test('Print gives the whole of a long brief, in light, and nothing around it', async () => {
  const box = smallVault();
  const lines = Array.from({ length: 40 }, (_, index) => `- [ ] Errand ${index} @laptop +website\n`);
  box.vault.write({ [LAPTOP]: lines.join('') });
  const { page, button, shown } = await openTab(`${(await box.serve()).url}#/briefs/now/project/website`);
  await shown().toContain('Errand 0');
  await page.evaluate('window.print = () => document.body.setAttribute("data-printed", "")');
  await button('More').click();
  await page.getByRole('menuitem', { name: 'Print' }).click();
  await page.locator('[data-printed]').waitFor();

  await page.emulateMedia({ media: 'print', colorScheme: 'dark' });
  const [printed] = await page.locator('article').allInnerTexts();
  await shown('body').toBe(printed);
  expect(await page.evaluate('getComputedStyle(document.documentElement).colorScheme')).toBe('light');
  const pdf = await page.pdf({ format: 'A6' });
  expect(pdf.toString('latin1').match(/\/Type \/Page\b/g)!.length).toBeGreaterThan(1);
});

test('notes may link to a view, and are shown plain if they would freeze the page', async () => {
  const box = smallVault();
  box.vault.write({ [PROJECT]: projectFile('>'.repeat(50_000)) });
  const { page, shown } = await openTab(`${(await box.serve()).url}#/project/website`);
  await shown('[aria-label=Notes] pre').toHaveLength(50_000);
  box.vault.write({ [PROJECT]: projectFile('See [what waits](#/waiting).') });
  await page.getByRole('link', { name: 'what waits' }).click();
  await shown().toContain('You are waiting on nobody.');
});
