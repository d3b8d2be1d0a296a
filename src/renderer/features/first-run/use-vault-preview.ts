import { useState } from 'react';
import type { OutputOf } from '../../../shared/operations/index.ts';
import type { VaultRequest } from '../../../shared/operations/vault/set-up.ts';
import { type QueryResult, useOperation } from '../../data/query/use-operation.ts';
import { useDebounced } from '../../ui/hooks/use-debounced.ts';

export type VaultPreview = OutputOf<'preview_vault'>;

/** While the result `isStale`, it describes what was typed before. */
export function useVaultPreview({ dir, ...names }: VaultRequest): QueryResult<VaultPreview> {
  // A preview reads the whole folder, so wait for a pause in the typing.
  const debouncedDir = useDebounced(dir);

  const answer = useOperation('preview_vault', { dir: debouncedDir, ...names }, { skip: !debouncedDir.trim() });
  const [last, setLast] = useState(answer);
  if (answer !== last && (answer.data || answer.error)) setLast(answer);
  return dir.trim() ? { ...last, isStale: debouncedDir !== dir || answer !== last || answer.isStale } : {};
}
