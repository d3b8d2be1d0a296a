import { QueryObserver } from '@tanstack/react-query';
import { expect, onTestFinished, test } from 'vitest';
import { queryClient, refetchAfterChange } from './client.ts';
import { MAX_UNUSED_QUERIES, manageUnusedQueries } from './unused-queries.ts';

function observe(queryKey: unknown[], queryFn: () => Promise<number>) {
  const observer = new QueryObserver(queryClient, { queryKey, queryFn });
  const stop = observer.subscribe(() => {});
  onTestFinished(() => queryClient.clear());
  return { query: queryClient.getQueryCache().find({ queryKey })!, stop };
}

test('changes during a fetch let it finish, and share one further fetch', async () => {
  const answers: ((version: number) => void)[] = [];
  const { query } = observe(['slow'], () => new Promise((resolve) => answers.push(resolve)));
  for (const version of [0, 1]) {
    void refetchAfterChange(query);
    void refetchAfterChange(query);
    answers[version]!(version);
    await expect.poll(() => answers.length).toBe(version + 2);
    expect(query.state.data).toBe(version);
  }
  answers[2]!(2);
  await expect.poll(() => query.state).toMatchObject({ data: 2, fetchStatus: 'idle' });
  expect(answers).toHaveLength(3);
});

test('an answer that arrives after its view has gone is stale, and only so many are kept', async () => {
  onTestFinished(manageUnusedQueries('left'));
  const left = Array.from({ length: MAX_UNUSED_QUERIES + 5 }, (_, index) =>
    observe(['left', index], async () => index),
  );
  for (const { stop } of left) stop();
  const cached = () => queryClient.getQueryCache().getAll();
  await expect.poll(cached).toHaveLength(MAX_UNUSED_QUERIES);
  expect(cached().every(({ state }) => state.isInvalidated)).toBe(true);
});
