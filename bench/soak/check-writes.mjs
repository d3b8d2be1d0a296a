// A write that was acknowledged is there once, one that was refused is not, and one with no answer may be.
import { collisions } from './collisions.mjs';
import { byKey, readEntries } from './entries.mjs';
import { taskIn } from './words.cjs';

const ALLOWED = { done: [1], refused: [0], unknown: [0, 1] };

function faultOf(requests, entries, runs) {
  const asked = (kind, ...outcomes) => requests.filter((one) => one.kind === kind && outcomes.includes(one.outcome));
  const [add] = asked('add', 'done', 'refused', 'unknown');
  // Whoever else acted on it had seen its line.
  const outcome = requests.length > 1 ? 'done' : add.outcome;
  if (!ALLOWED[outcome].includes(entries.length)) return `has ${entries.length} lines, and its add was ${add.outcome}`;
  const [entry] = entries;
  if (!entry) return undefined;

  for (const { kind, mark, outcome } of requests.filter(({ mark }) => mark)) {
    const found = entry.split(/\s+/).filter((word) => word === mark).length;
    if (!ALLOWED[outcome].includes(found)) return `has ${mark} ${found} times, and that ${kind} was ${outcome}`;
  }

  const completed = runs.filter(({ status }) => status === 'completed').length;
  const isTicked = entry.startsWith('- [x]');
  if (asked('tick', 'done').length > 1) return 'was ticked twice';
  if (!isTicked && asked('tick', 'done').length > 0) return 'has lost its tick';
  if (isTicked && asked('tick', 'done', 'unknown').length + completed === 0) return 'is ticked, and nobody did that';

  const [least, most] = [asked('hand-off', 'done').length, asked('hand-off', 'done', 'unknown').length];
  return runs.length < least || runs.length > most ? `has ${runs.length} runs for ${least} hand-offs` : undefined;
}

function answerFaults({ requests }, runs) {
  const received = runs.flatMap(({ events }) => events.filter(({ type }) => type === 'approval_received'));
  const byMark = byKey(received, ({ data }) => data.text);
  return requests.flatMap(({ kind, mark, runId, outcome }) => {
    const found = byMark.get(mark)?.length ?? 0;
    return kind !== 'answer' || ALLOWED[outcome].includes(found)
      ? []
      : `Run ${runId} has the answer ${mark} ${found} times, and it was ${outcome}`;
  });
}

export function checkWrites(soak, runs) {
  const { ledger } = soak;
  const { actions } = readEntries(soak.home);
  const requestsOf = byKey(ledger.requests, ({ task }) => task);
  requestsOf.delete(undefined);
  const runsOf = byKey(runs, ({ task }) => task);
  const met = collisions(soak);

  const wrong = [...requestsOf].flatMap(([task, requests]) => {
    const fault = faultOf(requests, actions.get(task) ?? [], runsOf.get(task) ?? []);
    return fault ? `${task} ${fault}` : [];
  });
  const unasked = [...actions].flatMap(([task, entries]) => (requestsOf.has(task) ? [] : `Nobody added ${entries}`));
  const unexcused = wrong.filter((fault) => !met.tasks.has(taskIn(fault)));
  for (const { kind, outcome } of ledger.requests) ledger.count(outcome, kind);
  return {
    faults: [...unexcused, ...unasked, ...answerFaults(ledger, runs)],
    notes: [
      `Acknowledged: ${ledger.tally('done')}`,
      `Refused: ${ledger.tally('refused')}`,
      `Unanswered: ${ledger.tally('unknown')}`,
      `The editor's saves: ${ledger.tally('saves')}`,
      `Saves in the same instant as a write of Tarmac's: ${met.count}. Actions harmed by those, and excused: ${wrong.length - unexcused.length}`,
    ],
  };
}
