import { expect, test } from 'vitest';
import { COMPLETED, handOffBox } from '../support/hand-off.ts';
import { scratchPostgres } from '../support/needs.ts';
import { workflowBox } from '../support/workflows.ts';
import { startWorker } from '../workers/support.ts';
import { openTab } from './tab.ts';

test('an action handed to a worker from the sheet asks in the app, and is settled there', async (context) => {
  const url = await scratchPostgres(context);
  const box = handOffBox();
  box.configure({ store: url });
  const worker = workflowBox([{ text: "The worker's plan" }]);
  await startWorker(worker, url);
  const { page, dialog, button, shown, openHandOff } = await openTab(`${(await box.serve()).url}#/project/website`);

  await openHandOff('Fix the login redirect');
  await dialog.getByLabel('Workflow', { exact: true }).selectOption('flow');
  await dialog.getByLabel('Run on a worker').check();
  await button('Hand off', dialog).click();
  await page.getByRole('link', { name: 'Needs you' }).click();
  await shown().toContain("The worker's plan");
  await button('Approve').click();

  await box.settlesIn(COMPLETED);
  expect([box.asked().length, worker.asked().length, box.reports().length]).toEqual([0, 1, 1]);
});
