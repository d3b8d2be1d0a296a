// What a client or a command does next. The mix keeps the number of open actions steady.
import { CONTEXTS, linesOf, PROJECTS, WORKFLOWS } from './home.mjs';
import { taskIn } from './words.cjs';

export const USUAL_OPEN = 60;
const MOST_AWAY = 8;

export const openIn = (...files) => files.flatMap(linesOf).filter((line) => line.startsWith('- [ ]'));

export function nextErrand({ home, ledger }, dice) {
  const open = openIn(...home.lists);
  const context = dice.pick(CONTEXTS);
  if (open.length < dice.between(1, 2 * USUAL_OPEN) && open.length < 1.5 * USUAL_OPEN)
    return { kind: 'add', task: ledger.word('t'), context, project: dice.pick(PROJECTS) };
  const task = taskIn(dice.pick(open));
  if (openIn(home.waiting).length < MOST_AWAY && dice.chance(0.3))
    return { kind: 'hand-off', task, workflow: dice.pick(Object.keys(WORKFLOWS)) };
  if (dice.chance(0.6)) return { kind: 'tick', task };
  return { kind: 'edit', task, mark: ledger.word('e'), context: dice.chance(0.5) ? context : undefined };
}
