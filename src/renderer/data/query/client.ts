import { type MutationOptions, notifyManager, type Query, QueryClient } from '@tanstack/react-query';

// The default is a timer, which would let an awaited write resolve before the screen shows its result.
notifyManager.setScheduler(queueMicrotask);

export const queryClient = new QueryClient({
  defaultOptions: {
    // The core is local, so the state of the network means nothing, and it announces its own changes.
    queries: {
      networkMode: 'always',
      retry: false,
      staleTime: Infinity,
      refetchOnWindowFocus: false,
      refetchOnReconnect: false,
    },
    mutations: { networkMode: 'always' },
  },
});

/**
 * Resolves after a fetch that began no earlier than this call. Calls made during a fetch share one further fetch.
 * `invalidateQueries` would either restart the running fetch, so that a steady stream of changes never lets one
 * finish, or join it and miss the change.
 */
export async function refetchAfterChange(query: Query): Promise<void> {
  await query.promise?.catch(() => {});
  if (query.isActive()) await query.fetch().catch(() => {});
}

/** A mutation that belongs to no component, since keys, menus and toasts start writes too. */
export const createMutation = <Result, Variables = void>(options: MutationOptions<Result, Error, Variables>) =>
  queryClient.getMutationCache().build(queryClient, options);
