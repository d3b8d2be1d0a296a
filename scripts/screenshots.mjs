// Photographs the sample for docs/images: npm run screenshots
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { serve } from '../bench/measure.mjs';
import { launchBrowser } from '../test/support/chromium.mjs';
import { root } from './npm.mjs';

const ACTION = 'Draft the upgrade notes';
const BEFORE = `# Upgrading

## To version 2

Install the new version, and restart.

## To version 1

Nothing to do.
`;
const AFTER = BEFORE.replace(
  'Install the new version, and restart.',
  `1. Back up your settings with \`app export\`.
2. Install the new version.
3. Run \`app migrate\`, which renames \`token\` to \`api_key\`.`,
);

// The sample's agent touches no file, so a script makes the change that is photographed.
const WORKFLOW = {
  name: 'draft-and-check',
  description: 'Plans, drafts, checks, and shows you the diff.',
  nodes: [
    { id: 'plan', prompt: 'Write a short plan for this action.\n\nAction: $ACTION_TEXT' },
    { id: 'draft', depends_on: ['plan'], bash: 'cp "$HOME/after.md" UPGRADING.md; echo "Wrote UPGRADING.md"' },
    { id: 'check', depends_on: ['draft'], bash: 'git diff --check && git diff --stat' },
    {
      id: 'accept',
      depends_on: ['check'],
      approval: { message: 'Accept these changes?', on_reject: { prompt: 'Changes requested: $REJECTION_REASON' } },
    },
  ],
};

const home = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'tarmac-')));
const repository = path.join(home, 'app');
fs.mkdirSync(repository);
fs.writeFileSync(path.join(repository, 'UPGRADING.md'), BEFORE);
fs.writeFileSync(path.join(home, 'after.md'), AFTER);
const author = ['-c', 'user.name=Sample', '-c', 'user.email=sample@example.invalid'];
for (const args of [
  ['init', '-b', 'main'],
  ['add', '.'],
  [...author, 'commit', '-m', 'Begin'],
])
  execFileSync('git', args, { cwd: repository, env: { PATH: process.env.PATH, HOME: home } });

const browser = await launchBrowser();
const app = await serve(home, '--sample');
try {
  fs.writeFileSync(path.join(home, 'sample/workflows/draft-and-check.yaml'), JSON.stringify(WORKFLOW));
  const page = await browser.newPage({ viewport: { width: 1200, height: 760 }, deviceScaleFactor: 1.5 });
  const button = (name, scope = page) => scope.getByRole('button', { name, exact: true });
  async function photograph(name) {
    await page.mouse.move(0, 0);
    await page.locator('.toast').waitFor({ state: 'hidden' });
    await page.screenshot({ path: path.join(root, 'docs/images', name), animations: 'disabled' });
  }

  await page.goto(app.url);
  await page.getByRole('row', { name: 'Fix the login redirect' }).waitFor();
  await photograph('today.png');

  await page.evaluate(() => location.assign('#/project/ship-version-2'));
  const row = page.getByRole('row', { name: ACTION });
  await row.hover();
  await button('Hand off', row).click();
  await page.getByLabel('Working folder').fill(repository);
  await page.getByLabel('Workflow', { exact: true }).selectOption(WORKFLOW.name);
  await button('Hand off', page.getByRole('dialog')).click();
  await row.getByRole('link', { name: 'Needs you' }).click();
  await button('Comment on line 7').click();
  await page.keyboard.type('Say how to go back if the migration fails.');
  await button('Approve').click({ trial: true });
  await photograph('approval.png');

  await page.getByRole('link', { name: WORKFLOW.name, exact: true }).click();
  await page.getByText('Exit code 0').first().waitFor();
  await photograph('run.png');
} finally {
  await browser.close();
  await app.close();
  fs.rmSync(home, { recursive: true });
}
