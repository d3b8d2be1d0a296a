import type { ChangeTopic } from '../../shared/changes.ts';
import type { InputOf, OperationName, OutputOf } from '../../shared/operations/index.ts';
import { createMutation } from './query/client.ts';
import { refreshOperations } from './query/use-operation.ts';
import { callOperation } from './transport/call.ts';
import { refreshVault } from './vault/mirror.ts';

/** Fetches again what `topic` invalidates, or everything. The vault goes first, since the lists are drawn from it. */
export async function refreshAll(topic?: ChangeTopic): Promise<void> {
  if (!topic || topic === 'vault') await refreshVault();
  await refreshOperations(topic);
}

/** Calls an operation that changes something. By the time it resolves or throws, the screen shows the result. */
export const mutate = <Name extends OperationName>(name: Name, input: InputOf<Name>): Promise<OutputOf<Name>> =>
  createMutation({
    mutationKey: [name],
    mutationFn: () => callOperation(name, input),
    onSettled: () => refreshAll(),
  }).execute();
