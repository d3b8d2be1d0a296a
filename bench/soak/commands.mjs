// Someone who types `tarmac add`, `done` and `delegate`.
import { diceFor } from './dice.mjs';
import { nextErrand } from './errands.mjs';

export async function commands(soak, signal) {
  const dice = diceFor(soak.seed, 'commands');
  while (await dice.pause(500, 2000, signal)) {
    const errand = nextErrand(soak, dice);
    const { kind, task, context, project, workflow } = errand;
    const args = {
      add: ['add', `Do ${task}: soon ${context} +${project}`],
      tick: ['done', `${task}:`],
      'hand-off': ['delegate', `${task}:`, '--workflow', workflow],
    }[kind];
    if (args) await soak.ledger.ask(errand, () => soak.processes.run(args));
  }
}
