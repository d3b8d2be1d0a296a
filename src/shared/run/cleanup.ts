import { pluralize } from '../format-text.ts';

interface CleanupResult {
  deleted: number;
  kept: number;
  warning?: string;
}

export function describeCleanup({ deleted, kept, warning }: CleanupResult): string {
  const spared = `Kept ${pluralize(kept, 'old run')}. A run stays while it has unmerged work, an open action, or files on another machine.`;
  return [`Deleted ${pluralize(deleted, 'run')}.`, kept > 0 && spared, warning].filter(Boolean).join(' ');
}
