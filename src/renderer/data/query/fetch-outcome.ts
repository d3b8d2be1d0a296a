import type { QueryKey } from '@tanstack/react-query';
import type { Outcome } from '../../../shared/contracts/contract.ts';
import type { InputOf, OperationName, OutputOf } from '../../../shared/operations/index.ts';
import { transport } from '../transport/connection.ts';
import { queryClient } from './client.ts';

/**
 * For a query function. The core's refusal is data, so it stays on screen while the query is fetched again.
 * If the app cannot be reached the fetch is cancelled, which leaves the last result as it was. A banner says why.
 */
export async function fetchOutcome<Name extends OperationName>(queryKey: QueryKey, name: Name, input: InputOf<Name>) {
  try {
    return (await transport.call(name, input)) as Outcome<OutputOf<Name>>;
  } catch (error) {
    await queryClient.cancelQueries({ queryKey, exact: true });
    throw error;
  }
}
