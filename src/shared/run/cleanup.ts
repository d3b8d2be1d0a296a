import { counted } from '../words.ts';

export function describeCleanup({ deleted, kept }: { deleted: number; kept: number }): string {
  const spared = ` Kept ${counted(kept, 'old run')} that unmerged work, an open action or another machine still needs.`;
  return `Deleted ${counted(deleted, 'run')}.${kept > 0 ? spared : ''}`;
}
