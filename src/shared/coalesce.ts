/**
 * Runs `work`, which must not reject, one at a time. Calls made meanwhile become a single further run,
 * so each call's promise resolves after a run that began no earlier than the call.
 */
export function coalesce(work: () => Promise<void>): () => Promise<void> {
  let current = Promise.resolve();
  let next: Promise<void> | undefined;
  return () => {
    next ??= current.then(() => {
      next = undefined;
      current = work();
      return current;
    });
    return next;
  };
}
