import { useState } from 'react';
import type { OutputOf } from '../../shared/operations/index.ts';
import type { VaultRequest } from '../../shared/operations/vault/set-up.ts';
import { type Answer, useQuery } from '../api/queries.ts';
import { useSettled } from '../ui/use-settled.ts';

export type Preview = OutputOf<'preview_vault'>;

/** While the answer is `stale`, it is about what was typed before. */
export function usePreview({ dir, ...names }: VaultRequest): Answer<Preview> {
  // A look reads the whole folder.
  const settled = useSettled(dir);

  const answer = useQuery('preview_vault', { dir: settled, ...names }, { on: [], skip: !settled.trim() });
  const [last, setLast] = useState(answer);
  if (answer !== last && (answer.data || answer.error)) setLast(answer);
  return dir.trim() ? { ...last, stale: settled !== dir || answer !== last || answer.stale } : {};
}
