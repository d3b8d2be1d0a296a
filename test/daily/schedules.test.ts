// Each `look` is one start of the app: its first look at the schedules, at a time that the test sets.
import fs from 'node:fs';
import { expect, test, vi } from 'vitest';
import { day, desk } from '../briefs/support.ts';
import { kill } from '../support/sandbox.ts';
import { flow, workflowBox } from '../support/workflows.ts';

const QUICK = [{ id: 'work', bash: 'true' }];
const MORNINGS = { schedule: '0 7 * * *' };
const at = (offset: number, time: string) => new Date(`${day(offset)}T${time}`);

function scheduled(nodes: object[] = QUICK) {
  const box = desk();
  box.save(nodes, MORNINGS);
  const said = vi.spyOn(console, 'error').mockReturnValue().mockClear();
  const runs = async () => (await box.call('list_runs', {})).runs;

  /** Gives the number of runs so far. */
  async function look(offset: number, time: string) {
    box.clock.at = at(offset, time);
    const { core } = box.open();
    await core.serveSchedules();
    await core.idle();
    await core.close();
    return (await runs()).length;
  }
  const listed = async () => (await box.call('list_schedules', {})).schedules;
  return { ...box, look, runs, listed, said };
}

test('it fires at its time, once, and not for times before it was first seen', async () => {
  const { look, runs, listed } = scheduled();
  expect(await look(0, '12:00')).toBe(0);
  expect(await listed()).toMatchObject([
    { workflow: 'flow', ...MORNINGS, words: 'At 07:00', next: at(1, '07:00').toISOString() },
  ]);
  expect(await look(1, '06:59:59')).toBe(0);
  expect(await look(1, '07:00')).toBe(1);
  expect(await look(1, '07:00')).toBe(1);
  const [run] = await runs();
  expect(run).toMatchObject({ status: 'completed', origin: { startedBy: 'schedule' } });
  expect(await listed()).toMatchObject([{ next: at(2, '07:00').toISOString(), lastRun: { runId: run!.runId } }]);
});

test('times missed while the app was down make one run', async () => {
  const { look } = scheduled();
  await look(0, '12:00');
  expect([await look(30, '12:00'), await look(30, '13:00'), await look(31, '08:00')]).toEqual([1, 1, 2]);
});

test('so do times missed while the machine slept', async () => {
  const { core, clock, runs } = scheduled();
  await core.serveSchedules();
  clock.at = at(5, '09:00');
  await expect.poll(runs).toMatchObject([{ status: 'completed' }]);
});

test('a clock that is put back brings no time round again, unless it was far wrong', async () => {
  const { look } = scheduled();
  await look(0, '12:00');
  expect([await look(1, '07:00'), await look(1, '06:59'), await look(1, '07:01')]).toEqual([1, 1, 1]);
  expect([await look(900, '12:00'), await look(2, '12:00'), await look(3, '07:00')]).toEqual([2, 2, 3]);
});

test('it waits for its last run, and then makes up for the wait with one', async () => {
  const { look, runs, call, stopped } = scheduled([{ id: 'gate', approval: { message: 'Go?' } }]);
  await look(0, '12:00');
  expect([await look(1, '07:00'), await look(2, '07:00'), await look(3, '07:00')]).toEqual([1, 1, 1]);
  await stopped((await call('answer_approval', { run_id: (await runs())[0]!.runId, decision: 'approve' })).runId);
  expect(await look(3, '09:00')).toBe(2);
});

test('it waits for a run of the same workflow that was begun by hand', async () => {
  const { look, call, stopped, home } = scheduled([
    { id: 'work', bash: 'until [ -e "$TARMAC_HOME/go" ]; do sleep 0.05; done' },
  ]);
  await look(0, '12:00');
  const { runId } = await call('run_workflow', { name: 'flow' });
  expect(await look(1, '07:00')).toBe(1);
  home.write({ go: '' });
  await stopped(runId);
  expect(await look(1, '07:05')).toBe(2);
});

test('a failed run holds up nothing, and needs you only until the next', async () => {
  const { look, call, save } = scheduled([{ id: 'work', bash: 'exit 1' }]);
  await look(0, '12:00');
  expect([await look(1, '07:00'), await look(2, '07:00')]).toEqual([1, 2]);
  expect((await call('get_today', {})).needsYou).toHaveLength(1);
  save(QUICK, MORNINGS);
  await look(3, '07:00');
  expect((await call('get_today', {})).needsYou).toEqual([]);
});

test('a crash between recording a run and remembering it does not fire that time twice', async () => {
  const { look, runs, call, home } = scheduled([{ id: 'gate', approval: { message: 'Go?' } }]);
  await look(0, '12:00');
  const before = home.read('schedules.json');
  await look(1, '07:00');
  home.write({ 'schedules.json': before });
  await look(1, '07:05');
  await call('cancel_run', { run_id: (await runs())[0]!.runId });
  expect(await look(1, '07:10')).toBe(1);
});

test('an edited schedule counts from the edit, and a removed one is forgotten', async () => {
  const { look, save } = scheduled();
  await look(0, '12:00');
  save(QUICK, { schedule: '0 9 * * *' });
  expect([await look(2, '12:00'), await look(3, '08:00'), await look(3, '09:00')]).toEqual([0, 0, 1]);
  save(QUICK);
  await look(4, '12:00');
  save(QUICK, { schedule: '0 9 * * *' });
  expect(await look(5, '12:00')).toBe(1);
});

test.each([
  ['is no YAML', 'name: flow\nschedule: "0 7 * * *"\nnodes: [', 'flow.yaml'],
  ['has a bad schedule', JSON.stringify(flow(QUICK, { schedule: '0 77 * * *' })), "hour cannot be '77'"],
  ['needs an input', JSON.stringify(flow(QUICK, { ...MORNINGS, inputs: { topic: { required: true } } })), 'topic'],
])('a file that %s says why, stops no other, and catches up once mended', async (_, text, reason) => {
  const { look, save, home, listed, said } = scheduled();
  save(QUICK, { ...MORNINGS, name: 'other' });
  await look(0, '12:00');
  home.write({ 'workflows/flow.yaml': text });
  expect(await look(1, '07:00')).toBe(1);
  expect((await listed()).map(({ problem }) => problem)).toEqual([expect.stringContaining(reason), undefined]);
  expect(said.mock.calls).toEqual([[expect.stringContaining(reason)]]);
  save(QUICK, MORNINGS);
  expect(await look(1, '08:00')).toBe(2);
  expect((await listed())[0]!.problem).toBeUndefined();
});

test('a file with CRLF and a byte order mark fires, and damaged memory stops nothing', async () => {
  const { look, home } = scheduled();
  home.write({
    'workflows/flow.yaml':
      '\uFEFFschedule: 0 7 * * *\r\nname: flow\r\ndescription: A\r\nnodes:\r\n  - id: a\r\n    bash: "true"\r\n',
    'schedules.json': '{"flow": ',
  });
  expect([await look(0, '12:00'), await look(1, '07:00')]).toEqual([0, 1]);
});

test("only the home's workflows fire, and the vault's cannot stand in for one", async () => {
  const { look, runs, root, user } = scheduled();
  const others = (name: string) => JSON.stringify(flow([{ id: 'foreign', bash: 'true' }], { ...MORNINGS, name }));
  root.write({ 'vault/.workflows/flow.yaml': others('flow'), 'vault/.workflows/synced.yaml': others('synced') });
  user.write({ '.archon/workflows/old.yaml': others('old') });
  await look(0, '12:00');
  await look(1, '07:00');
  expect((await runs()).map(({ nodes }) => Object.keys(nodes))).toEqual([['work']]);
});

test('`tarmac serve` fires a schedule that is saved while it runs, and goes on after a crash', async () => {
  const box = workflowBox();
  const app = await box.serve();
  const fired = () => (box.root.exists('fired') ? fs.statSync(box.root.path('fired')).size : 0);
  box.save([{ id: 'work', bash: `echo >> ${box.root.path('fired')}` }], { schedule: '* * * * * *' });
  await expect.poll(fired).toBeGreaterThan(0);
  await kill(app.child);
  const before = fired();
  await box.serve();
  await expect.poll(fired).toBeGreaterThan(before + 1);
});
