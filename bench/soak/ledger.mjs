// What the actors asked for and what they were told, kept apart from Tarmac to be held against its files.
import { taskIn } from './words.cjs';

/** What may fairly be said when several act on one line or one run at once. */
const FAIR_REFUSALS =
  /has changed or is gone|No open action matches|keeps writing|already (with|handed)|takes no answer|answered elsewhere|not waiting for an answer|Only a failed or interrupted|is in use by/i;
const NO_ANSWER = /stopped before it answered/;

export class Ledger {
  /** `{ kind, task, mark, runId, outcome }`. The outcome is `done`, `refused`, or `unknown` if no answer came. */
  requests = [];
  /** The editor's saves: `{ file, from, to, tasks }`. */
  saves = [];
  surprises = [];
  #unanswered = new Set();
  #counts = {};
  #serial = 0;

  /** A word for a new action (t), an edit (e) or an answer (a). */
  word(letter) {
    return `${letter}${++this.#serial}`;
  }

  /** `send` resolves to `{ ok, text }`, or to nothing if the other side died first. */
  async ask(request, send) {
    this.#unanswered.add(request);
    const answer = await send();
    const isKnown = answer && !NO_ANSWER.test(answer.text);
    if (isKnown) this.#unanswered.delete(request);
    this.requests.push({ ...request, outcome: !isKnown ? 'unknown' : answer.ok ? 'done' : 'refused' });
    if (isKnown && !answer.ok && !FAIR_REFUSALS.test(answer.text))
      this.surprises.push(`${request.kind} was refused: ${answer.text.trim()}`);
  }

  /** Whether Tarmac may be halfway through moving this line. */
  isInDoubt(line) {
    return [...this.#unanswered].some(({ task }) => task === taskIn(line));
  }

  count(topic, name) {
    this.#counts[topic] ??= {};
    this.#counts[topic][name] = (this.#counts[topic][name] ?? 0) + 1;
  }

  tally(topic) {
    return Object.entries(this.#counts[topic] ?? {})
      .sort()
      .map(([name, count]) => `${name} ${count}`)
      .join(', ');
  }
}
