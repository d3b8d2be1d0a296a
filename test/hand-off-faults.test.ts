// Every step of a hand-off, of settling and of landing is cut short in turn, and then Tarmac starts again.
import fs from 'node:fs';
import { describe, expect, test, vi } from 'vitest';
import { type Core, createCore } from '../src/main/core.ts';
import { openHome } from '../src/main/platform/home.ts';
import { faultAt, wasInjected } from './support/faults.ts';
import { COMPLETED, LAPTOP, PROJECT, WAITING } from './support/hand-off.ts';
import { chain, GATE, IN_WORKTREE, type RepositoryBox, repositoryBox } from './worktrees/support.ts';

const PERSON = { door: 'cli' } as const;
const FIX = 'echo fixed > login.txt';
const SLOW = { timeout: 600_000 };

/** A start of the app, in this process: it finishes what was left undone, does `work`, and waits for its runs. */
async function started<T>(box: RepositoryBox, work: (core: Core) => Promise<T>): Promise<T> {
  const core = createCore({ home: openHome(box.env) });
  try {
    await core.serveQueue();
    return await work(core).finally(() => core.idle());
  } finally {
    await core.close();
  }
}

const firstAction = async (core: Core) => (await core.call('search_actions', { query: 'login' }, PERSON)).matches[0].id;

function boxWith(...steps: (string | object)[]) {
  const box = repositoryBox();
  box.save(chain(...steps), IN_WORKTREE);
  return box;
}

const handedOff = (box: RepositoryBox) =>
  started(box, async (core) => core.call('delegate_action', { id: await firstAction(core), workflow: 'flow' }, PERSON));

/** Where the action and its follow-up are, once for each line, and how often the report is filed and linked. */
function standing(box: RepositoryBox) {
  const listsWith = (words: string) =>
    [LAPTOP, WAITING, COMPLETED].flatMap((list) => box.vault.read(list).split(words).slice(1).fill(list));
  return {
    action: listsWith('Fix the login redirect'),
    notes: listsWith('It loops on Safari'),
    followUp: listsWith('Review and merge'),
    reports: box.reports().length,
    links: box.vault.read(PROJECT).split('briefs/runs').length - 1,
    litter: Object.keys(box.vault.snapshot()).filter((name) => !name.endsWith('.md')),
  };
}

const settledIn = (list: string, followUp: string[], filed = 1) => ({
  action: [list],
  notes: [list],
  followUp,
  reports: filed,
  links: filed,
  litter: [],
});

/** Runs a command with the fault at each of its steps in turn, each time on a box of its own. */
async function* atEachStep<Prepared extends { box: RepositoryBox; args: string[] }>(
  fault: 'kill' | 'full',
  prepare: () => Promise<Prepared>,
) {
  for (let step = 1; ; step++) {
    const prepared = await prepare();
    const result = await prepared.box.cli(prepared.args, faultAt(step, fault));
    if (!wasInjected(result)) return expect(step).toBeGreaterThan(8);
    yield { ...prepared, ...result, step };
  }
}

test.for([
  ['is killed', 'kill'],
  ['meets a full disk', 'full'],
] as const)(
  'a hand-off that %s at any step has not happened, or ends ticked once, with report, link and follow-up',
  SLOW,
  async ([, fault]) => {
    const prepare = async () => {
      const box = boxWith(FIX);
      const input = { id: await started(box, firstAction), workflow: 'flow' };
      return { box, args: ['call', 'delegate_action', JSON.stringify(input)] };
    };
    for await (const { box, step, code, stdout } of atEachStep(fault, prepare)) {
      const runs = await started(box, async (core) => {
        await core.idle();
        const { runs } = await core.call('list_runs', {}, PERSON);
        for (const { runId, status } of runs)
          if (status !== 'completed') await core.call('resume_run', { run_id: runId }, PERSON);
        return runs;
      });
      const expected = runs.length > 0 ? settledIn(COMPLETED, [LAPTOP]) : settledIn(LAPTOP, [], 0);
      expect({ step, ...standing(box) }).toEqual({ step, ...expected });
      if (code === 1) expect([step, runs, stdout]).toEqual([step, [], expect.stringMatching(/no space|disk is full/)]);
    }
  },
);

test('a rejection that is killed at any step returns the action once, with its report and link', SLOW, async () => {
  const prepare = async () => {
    const box = boxWith(GATE);
    const { runId } = await handedOff(box);
    return { box, runId, args: ['workflow', 'reject', runId] };
  };
  for await (const { box, step, runId } of atEachStep('kill', prepare)) {
    await started(box, async (core) => {
      const { status } = await core.call('get_run', { run_id: runId }, PERSON);
      if (status === 'paused') await core.call('answer_approval', { run_id: runId, decision: 'reject' }, PERSON);
      if (status === 'interrupted') await core.call('resume_run', { run_id: runId }, PERSON);
    });
    // Finding the run dead may be what ends it, which the queue settles at its next look.
    await started(box, async () => {});
    expect({ step, ...standing(box) }).toEqual({ step, ...settledIn(LAPTOP, []) });
  }
});

test.for([
  ['merge', ['merge'], 'fixed\n'],
  ['discard', ['discard', '--yes'], 'broken\n'],
] as const)(
  'a %s that is killed at any step can be finished, and ticks the follow-up once',
  SLOW,
  async ([verb, words, text]) => {
    const prepare = async () => {
      const box = boxWith(FIX);
      const { runId } = await handedOff(box);
      box.commit({ other: 'meanwhile\n' });
      return { box, runId, args: ['workflow', ...words, runId] };
    };
    for await (const { box, step, runId } of atEachStep('kill', prepare)) {
      await started(box, async (core) => {
        const { landed } = await core.call('get_run', { run_id: runId }, PERSON);
        if (!landed) await core.call(`${verb}_run`, { run_id: runId }, PERSON);
      });
      expect({ step, ...standing(box) }).toEqual({ step, ...settledIn(COMPLETED, [COMPLETED]) });
      expect([box.repo.read('login.txt'), box.git('status', '--porcelain'), box.worktrees()]).toEqual([text, '', []]);
    }
  },
);

describe.for<[string, (box: RepositoryBox) => () => void, RegExp]>([
  ['moved', (box) => away(box.root.path('vault')), /vault.* does not exist.*tarmac init/],
  ['an empty mount point', (box) => away(box.root.path('vault/docs')), /execution_system does not exist/],
  ['read-only in its waiting list', (box) => readOnly(box.vault.path(WAITING)), /@waiting\.md.*read-only/],
])('a vault that is %s', ([, spoil, cause]) => {
  test('refuses a hand-off with the cause, and no run is left', async () => {
    const box = boxWith(FIX);
    const id = await started(box, firstAction);
    const mend = spoil(box);
    expect((await box.call('delegate_action', { id, workflow: 'flow' })).error).toMatch(cause);
    mend();
    expect([standing(box), (await box.call('list_runs')).runs]).toEqual([settledIn(LAPTOP, [], 0), []]);
  });

  test('is settled by the running app once it is mended', async () => {
    const box = boxWith(GATE, FIX);
    const { runId } = await handedOff(box);
    const mend = spoil(box);
    await box.connect();
    expect(await box.workflow('approve', runId)).toMatchObject({ code: 0, stderr: expect.stringMatching(cause) });
    expect((await box.workflow('status', runId)).settlingProblem).toMatch(cause);
    expect((await box.workflow('cleanup', '0')).deleted).toBe(0);
    mend();
    await expect.poll(() => standing(box)).toEqual(settledIn(COMPLETED, [LAPTOP]));
  });
});

test.for([PROJECT, COMPLETED, LAPTOP])('settling waits for a read-only %s, and names it', async (file) => {
  const box = boxWith(GATE, FIX);
  const { runId } = await handedOff(box);
  const mend = readOnly(box.vault.path(file));
  expect((await box.workflow('approve', runId)).stderr).toMatch(new RegExp(`will try again.*${file}.*read-only`));
  expect(standing(box).action).toHaveLength(1);
  mend();
  await started(box, async () => {});
  expect(standing(box)).toEqual(settledIn(COMPLETED, [LAPTOP]));
});

function away(folder: string) {
  fs.renameSync(folder, `${folder}-away`);
  return () => fs.renameSync(`${folder}-away`, folder);
}

function readOnly(file: string) {
  fs.chmodSync(file, 0o444);
  return () => fs.chmodSync(file, 0o644);
}

test('a recall that the run overtakes says that it came too late', async () => {
  const box = repositoryBox();
  box.save(chain(GATE));
  const { runId } = await handedOff(box);
  const recalled = started(box, async (core) => {
    const { engine } = await core.runs();
    const cancel = engine.cancel.bind(engine);
    vi.spyOn(engine, 'cancel').mockImplementationOnce((...args) =>
      box.workflow('approve', runId).then(() => cancel(...args)),
    );
    return core.call('recall_action', { id: await firstAction(core) }, PERSON);
  });
  await expect(recalled).rejects.toThrow(/Too late/);
  expect(standing(box).action).toEqual([COMPLETED]);
});
