import type { OutputOf } from '../operations/index.ts';
import { counted } from '../words.ts';

export function describeCleanup({ deleted, kept, warning }: OutputOf<'clean_up_runs'>): string {
  const spared = `Kept ${counted(kept, 'old run')}. A run stays while it has unmerged work, an open action, or files on another machine.`;
  return [`Deleted ${counted(deleted, 'run')}.`, kept > 0 && spared, warning].filter(Boolean).join(' ');
}
