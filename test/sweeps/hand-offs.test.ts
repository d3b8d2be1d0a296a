// Every step of a hand-off, of settling and of landing is cut short in turn, and then Tarmac starts again.
import { expect, test } from 'vitest';
import { faultAt, wasInjected } from '../support/faults.ts';
import { COMPLETED, LAPTOP } from '../support/hand-off.ts';
import { boxWith, FIX, firstAction, handedOff, PERSON, settledIn, standing, started } from '../support/settling.ts';
import { GATE, type RepositoryBox } from '../worktrees/support.ts';

const SLOW = { timeout: 600_000 };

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
