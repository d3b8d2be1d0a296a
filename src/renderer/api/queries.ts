// The page's mirror of the core: the latest answer to each question on screen, asked again when its topic changes.
import { useEffect } from 'react';
import { create } from 'zustand';
import type { ChangeTopic } from '../../shared/changes.ts';
import { coalesce } from '../../shared/coalesce.ts';
import type { Failure } from '../../shared/errors.ts';
import type { InputOf, OperationName, OutputOf } from '../../shared/operations/index.ts';
import { transport } from './connection.ts';

export interface Answer<Data> {
  data?: Data;
  error?: Failure;
  /** Left from an earlier visit, and being asked for again. */
  stale?: boolean;
}

interface Question {
  topics: readonly ChangeTopic[];
  users: number;
  ask(): Promise<void>;
}

interface QueryOptions {
  /** The changes that it is asked again for. It always is after a `change`, and when the window regains the focus. */
  on?: readonly ChangeTopic[];
  /** An answer given for one revision is never shown for another. */
  revision?: number | string;
  /** Asks nothing, as while the input is not yet known. */
  skip?: boolean;
}

/** Any other question is taken to be about the vault. */
const USUAL_TOPICS: Partial<Record<OperationName, ChangeTopic[]>> = {
  list_runs: ['runs'],
  get_run: ['runs'],
  list_approvals: ['runs'],
  get_evidence: ['runs'],
  list_briefs: ['runs', 'vault'],
  read_brief: ['runs', 'vault'],
  get_brief: ['runs', 'vault'],
  get_today: ['runs', 'vault'],
  get_mcp_clients: ['clients'],
};
/** Answers are kept after their view has gone, so that going back to it is instant. */
const MOST_UNUSED = 30;
const NO_ANSWER: Answer<never> = {};

const questions = new Map<string, Question>();
const useAnswers = create<Record<string, Answer<unknown>>>()(() => ({}));

function newQuestion(key: string): Question {
  const [name, input, topics] = JSON.parse(key);
  const ask = coalesce(async () => {
    // While the app is out of reach the last answer stands. The banner says so.
    const outcome = await transport.call(name, input).catch(() => undefined);
    const users = questions.get(key)?.users;
    if (!outcome || users === undefined) return;
    const answer = outcome.ok ? { data: outcome.value } : { error: outcome.error };
    useAnswers.setState({ [key]: { ...answer, stale: users === 0 } });
  });
  return { topics, users: 0, ask };
}

function retire(key: string): void {
  const unused = [...questions].filter(([, { users }]) => users === 0);
  const answers = { ...useAnswers.getState() };
  // A failure may have passed by the next visit, so it is not shown again.
  answers[key] = { data: answers[key]?.data, stale: true };
  for (const [oldest] of unused.slice(0, -MOST_UNUSED)) {
    questions.delete(oldest);
    delete answers[oldest];
  }
  useAnswers.setState(answers, true);
}

function follow(key: string): () => void {
  const question = questions.get(key) ?? newQuestion(key);
  questions.delete(key);
  questions.set(key, question);
  if (question.users++ === 0) void question.ask();
  return () => {
    if (--question.users === 0) retire(key);
  };
}

/** Asks again all that is on screen and concerns `topic`, or all of it. */
export async function refresh(topic?: ChangeTopic): Promise<void> {
  const affected = [...questions.values()].filter(
    ({ topics, users }) => users > 0 && (!topic || topics.includes(topic)),
  );
  await Promise.all(affected.map(({ ask }) => ask()));
}

/** The live answer of a read operation. */
export function useQuery<Name extends OperationName>(name: Name, input: InputOf<Name>, options: QueryOptions = {}) {
  const { on = USUAL_TOPICS[name] ?? ['vault'], revision, skip } = options;
  const key = skip ? '' : JSON.stringify([name, input, on, revision]);
  useEffect(() => (key ? follow(key) : undefined), [key]);
  return useAnswers((answers) => answers[key] ?? NO_ANSWER) as Answer<OutputOf<Name>>;
}
