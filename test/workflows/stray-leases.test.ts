import fs from 'node:fs';
import { ulid } from 'ulid';
import { expect, onTestFinished, test } from 'vitest';
import { acquireLock } from '../../src/main/platform/files/lock.ts';
import { flow, workflowBox } from '../support/workflows.ts';

test.for([
  ['sqlite', 'workflows.db-locks'],
  ['fs', 'runs/.locks'],
])('cleanup removes the lease of a run that was killed before it was recorded: %s', async ([store, folder]) => {
  const box = workflowBox();
  box.configure({ store });
  box.repo.write({ '.archon/workflows/flow.yaml': JSON.stringify(flow([{ id: 'a', bash: 'true' }])) });
  await box.workflow('run', 'flow');
  const names = () => fs.readdirSync(box.home.path(folder)).sort();
  const fileOf = (name) => box.home.path(`${folder}/${name}`);
  const [stray, held, aboutToBeHeld] = [ulid(), ulid(), ulid()];

  const lease = await acquireLock(fileOf(held), 0);
  onTestFinished(() => lease.release());
  fs.writeFileSync(fileOf(stray), '');
  for (const name of names()) fs.utimesSync(fileOf(name), 0, 0);
  fs.writeFileSync(fileOf(aboutToBeHeld), '');
  // However slowly the command starts, this one is still new to it.
  fs.utimesSync(fileOf(aboutToBeHeld), new Date(), new Date(Date.now() + 600_000));

  const kept = names().filter((name) => name !== stray);
  expect((await box.workflow('cleanup')).deleted).toBe(0);
  expect(names()).toEqual(kept);
});
