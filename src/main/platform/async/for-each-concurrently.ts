import { yieldIfDue } from './slices.ts';

/** Works on up to `limit` items at a time. After a failure it starts no more, and throws once the others have ended. */
export async function forEachConcurrently<Item>(limit: number, items: Item[], work: (item: Item) => Promise<void>) {
  const left = items.values();
  const failures: unknown[] = [];
  async function workOnRest(): Promise<void> {
    for (const item of left) {
      await yieldIfDue();
      if (failures.length > 0) return;
      await work(item).catch((error) => failures.push(error));
    }
  }
  await Promise.all(Array.from({ length: limit }, workOnRest));
  if (failures.length > 0) throw failures[0];
}
