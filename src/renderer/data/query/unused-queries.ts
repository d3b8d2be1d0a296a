import type { Query } from '@tanstack/react-query';
import { queryClient } from './client.ts';

export const MAX_UNUSED_QUERIES = 30;

const isUnused = (query: Query): boolean => query.getObserversCount() === 0 && query.state.data !== undefined;

/**
 * A query under `prefix` outlives its view, so that going back is instant. It misses changes meanwhile, so it is marked
 * stale. Only the newest are kept, since typing a path makes a query at every pause. Returns a function that stops this.
 */
export function manageUnusedQueries(prefix: string): () => void {
  const cache = queryClient.getQueryCache();
  return cache.subscribe(({ type, query }) => {
    if (type !== 'observerRemoved' && type !== 'updated') return;
    if (query.queryKey[0] !== prefix || !isUnused(query)) return;
    query.invalidate();
    const unused = cache.findAll({ queryKey: [prefix], fetchStatus: 'idle', predicate: isUnused });
    unused.sort((a, b) => b.state.dataUpdatedAt - a.state.dataUpdatedAt);
    for (const old of unused.slice(MAX_UNUSED_QUERIES)) cache.remove(old);
  });
}
