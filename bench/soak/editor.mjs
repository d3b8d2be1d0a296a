// A person in an outside editor. It takes no lock, and will not save over a file that has changed since it was opened.
import fs from 'node:fs';
import path from 'node:path';
import { diceFor } from './dice.mjs';
import { isFinished, runOfReport } from './entries.mjs';
import { openIn, USUAL_OPEN } from './errands.mjs';
import { filesBelow, PROJECTS } from './home.mjs';
import { now, taskIn, tasksChanged } from './words.cjs';

const KEPT_DONE = 50;

/** Gives whether it saved. From its last look until its text is in place, it is blind to other writers. */
async function save({ ledger }, dice, file, opened, text) {
  const swap = dice.chance(0.5) && path.join(path.dirname(file), '.editor.swp');
  if (swap) fs.writeFileSync(swap, text);
  const from = now();
  if (fs.readFileSync(file, 'utf8') !== opened) {
    if (swap) fs.rmSync(swap);
    ledger.count('saves', 'given up');
    return false;
  }
  const emptied = swap ? fs.renameSync(swap, file) : fs.openSync(file, 'w');
  ledger.saves.push({ file, from, to: now(), tasks: tasksChanged(opened, text) });
  if (!swap) {
    // An editor that saves in place leaves the file empty for a moment.
    await dice.pause(0, 5);
    fs.writeFileSync(emptied, text);
    fs.closeSync(emptied);
  }
  ledger.count('saves', swap ? 'by rename' : 'in place');
  return true;
}

function changeList({ home, ledger }, dice, file, text) {
  // Tarmac says that a line which is edited while a crash has left it half moved stays in both places.
  const line = dice.pick(text.split('\n').filter((one) => one.startsWith('- [ ]') && !ledger.isInDoubt(one)));
  if (!line || openIn(...home.lists).length < dice.between(1, USUAL_OPEN * 1.5)) {
    const [task, mark] = [ledger.word('t'), ledger.word('n')];
    const tags = `${path.basename(file, '.md')} +${dice.pick(PROJECTS)}`;
    return { request: { kind: 'add', task, mark }, text: `${text}- [ ] Do ${task}: soon ${tags}\n  Note ${mark}\n` };
  }
  const [task, mark] = [taskIn(line), ledger.word('e')];
  return dice.chance(0.3)
    ? { request: { kind: 'tick', task }, text: text.replace(line, line.replace('[ ]', '[x]')) }
    : { request: { kind: 'edit', task, mark }, text: text.replace(line, line.replace(' soon', ` soon ${mark}`)) };
}

/** Cuts older entries out of `completed.md`, or the links to finished reports out of a project. */
function cutFinished({ home }, finished, file, text) {
  const entries = text.split(/^(?=- )/m);
  const endings = new Set(finished.map((runId) => runId.slice(-6).toLowerCase()));
  const goes = (entry, index) =>
    file === home.completed ? index > KEPT_DONE : endings.has(/(\w+)\.md\)$/m.exec(entry)?.[1]);
  return { cut: entries.filter(goes).join(''), text: entries.filter((entry, index) => !goes(entry, index)).join('') };
}

function archiveReports({ home, ledger }, finished) {
  for (const file of filesBelow(home.reports).filter((name) => name.endsWith('.md'))) {
    if (finished.includes(runOfReport(file)))
      fs.renameSync(file, path.join(home.archive.reports, `${ledger.word('r')}.report`));
  }
}

export async function editor(soak, signal) {
  const { home, store, ledger } = soak;
  const dice = diceFor(soak.seed, 'editor');
  while (await dice.pause(50, 400, signal)) {
    const isTidying = dice.chance(0.2);
    const file = dice.pick(isTidying ? [home.completed, ...home.projects] : home.lists);
    const finished = isTidying && (await store.list()).filter(isFinished).map(({ id }) => id);
    const opened = fs.readFileSync(file, 'utf8');
    await dice.pause(0, 100);
    const { request, cut, text } = isTidying
      ? cutFinished(soak, finished, file, opened)
      : changeList(soak, dice, file, opened);
    if (text === opened || !(await save(soak, dice, file, opened, text))) continue;
    if (request) ledger.requests.push({ ...request, outcome: 'done' });
    else {
      fs.appendFileSync(home.archive.lines, cut);
      archiveReports(soak, finished);
    }
  }
}
