// The person who answers approvals and resumes runs: in the app, and in a terminal.
import { setTimeout as sleep } from 'node:timers/promises';
import { diceFor } from './dice.mjs';
import { isFinished } from './entries.mjs';

const REST_PATIENCE_MS = 180_000;

async function look({ app, ledger }, name, input) {
  const answer = await app?.call(name, input);
  if (answer && !answer.ok) ledger.surprises.push(`${name} failed: ${answer.text}`);
  return answer?.value;
}

/** Something that waits for a person, with the answer that they will give. */
async function nextChore(soak, dice) {
  const waitsFor = dice.pick(['answer', 'answer', 'failed', 'interrupted']);
  if (waitsFor !== 'answer') {
    const run = dice.pick((await look(soak, 'list_runs', { status: waitsFor }))?.runs ?? []);
    return run && { kind: 'resume', runId: run.runId };
  }
  const approval = dice.pick((await look(soak, 'list_approvals'))?.approvals ?? []);
  const decision = dice.chance(0.15) ? 'reject' : 'approve';
  return approval && { ...approval, kind: 'answer', decision, mark: soak.ledger.word('a') };
}

export async function personInApp(soak, signal) {
  const { ledger } = soak;
  const dice = diceFor(soak.seed, 'person in the app');
  while (await dice.pause(100, 500, signal)) {
    if (dice.chance(0.1)) await look(soak, dice.pick(['mirror_vault', 'list_runs', 'get_today']));
    const chore = await nextChore(soak, dice);
    if (!chore) continue;
    const { kind, runId: run_id, request, decision, mark: text } = chore;
    await ledger.ask(chore, () =>
      kind === 'resume'
        ? soak.app?.call('resume_run', { run_id })
        : soak.app?.call('answer_approval', { run_id, request, decision, text }),
    );
  }
}

export async function personInTerminal(soak, signal) {
  const dice = diceFor(soak.seed, 'person in a terminal');
  while (await dice.pause(200, 1000, signal)) {
    const chore = await nextChore(soak, dice);
    if (!chore) continue;
    const { kind, runId, nodeId, decision, mark } = chore;
    const args = kind === 'resume' ? ['resume', runId] : ['respond', runId, decision, mark, '--node', nodeId];
    await soak.ledger.ask(chore, () => soak.processes.run(['workflow', ...args]));
  }
}

/** Resolves once the person has seen every run through, with nobody starting new ones. */
export async function atRest({ store }) {
  for (const deadline = Date.now() + REST_PATIENCE_MS; Date.now() < deadline; await sleep(1000))
    if ((await store.list()).every(isFinished)) return;
  throw new Error(`Some runs were not finished ${REST_PATIENCE_MS / 1000} s after the work had stopped`);
}
