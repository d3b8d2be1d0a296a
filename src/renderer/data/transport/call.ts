import { TarmacError } from '../../../shared/errors.ts';
import type { InputOf, OperationName, OutputOf } from '../../../shared/operations/index.ts';
import { transport } from './connection.ts';

/** Calls an operation once, outside the cache, and throws its failure. Most callers want `useOperation` or `mutate`. */
export async function callOperation<Name extends OperationName>(
  name: Name,
  input: InputOf<Name>,
): Promise<OutputOf<Name>> {
  const outcome = await transport.call(name, input).catch(() => {
    throw new TarmacError('unavailable', 'Tarmac could not be reached. Once it is back, check whether this was done.');
  });
  if (!outcome.ok) throw new TarmacError(outcome.error.code, outcome.error.message);
  return outcome.value as OutputOf<Name>;
}
