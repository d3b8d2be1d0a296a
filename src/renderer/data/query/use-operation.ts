import { type Query, skipToken, useQuery } from '@tanstack/react-query';
import { useMemo } from 'react';
import type { ChangeTopic } from '../../../shared/changes.ts';
import type { Failure } from '../../../shared/errors.ts';
import { findContract, type InputOf, type OperationName, type OutputOf } from '../../../shared/operations/index.ts';
import { queryClient, refetchAfterChange } from './client.ts';
import { fetchOutcome } from './fetch-outcome.ts';

export const OPERATION_KEY = 'operation';
const UNUSED_TIMEOUT_MS = 30 * 60_000;

export interface QueryResult<Data> {
  data?: Data;
  error?: Failure;
  /** The data is left from an earlier visit, and is being fetched again. */
  isStale?: boolean;
}

interface OperationOptions {
  /** Data that was fetched for one revision is never shown for another. */
  revision?: number | string;
  /** Fetches nothing, as while the input is not yet known. */
  skip?: boolean;
  /** Ignores the contract's `invalidatedBy`. A write, or the window's regaining the focus, still fetches it again. */
  ignoreChanges?: boolean;
  /** Fetches once for each visit, whatever happens. For what is slow to work out. */
  once?: boolean;
}

type OperationKey = [typeof OPERATION_KEY, OperationName, unknown, OperationOptions];

/** The result of a read operation, kept up to date. */
export function useOperation<Name extends OperationName>(
  name: Name,
  input: InputOf<Name>,
  { skip, ...options }: OperationOptions = {},
): QueryResult<OutputOf<Name>> {
  // A disabled query would still show what the cache has under its key.
  const queryKey = skip ? ['skipped'] : ([OPERATION_KEY, name, input, options] satisfies OperationKey);
  const { data: outcome, isStale } = useQuery({
    queryKey,
    queryFn: skip ? skipToken : () => fetchOutcome(queryKey, name, input),
    gcTime: UNUSED_TIMEOUT_MS,
  });
  return useMemo(() => {
    if (outcome?.ok) return { data: outcome.value, isStale };
    // A failure from an earlier visit may have passed, so it is not shown again.
    return outcome && !isStale ? { error: outcome.error } : {};
  }, [outcome, isStale]);
}

function shouldRefresh(query: Query, topic?: ChangeTopic): boolean {
  const [, name, , { ignoreChanges, once }] = query.queryKey as OperationKey;
  const isIdle = query.state.fetchStatus === 'idle';
  // A fetch that its view has left still counts, since the view may be back before it ends.
  if (isIdle && !query.isActive()) return false;
  // If it is idle and stale, its one fetch did not reach the app.
  if (once) return isIdle && query.isStale();
  return !topic || (!ignoreChanges && Boolean(findContract(name)?.invalidatedBy?.includes(topic)));
}

/** Fetches again the operations on screen that `topic` invalidates, or without a topic all of them. */
export async function refreshOperations(topic?: ChangeTopic): Promise<void> {
  const queries = queryClient.getQueryCache().findAll({ queryKey: [OPERATION_KEY] });
  await Promise.all(queries.filter((query) => shouldRefresh(query, topic)).map(refetchAfterChange));
}
