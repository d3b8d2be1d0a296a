import pLimit, { type LimitFunction } from 'p-limit';

/** Returns a function that runs the work for each key one at a time, in the order given. Other keys do not wait. */
export function createQueueByKey(): <T>(key: string, work: () => Promise<T>) => Promise<T> {
  const queues = new Map<string, LimitFunction>();
  return (key, work) => {
    const queue = queues.get(key) ?? pLimit(1);
    queues.set(key, queue);
    return queue(() => work().finally(() => queue.pendingCount === 0 && queues.delete(key)));
  };
}
