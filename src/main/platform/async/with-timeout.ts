/** What `work` gives, or undefined once `ms` have passed or `signal` aborts. The work itself is not stopped. */
export function withTimeout<T>(ms: number, work: Promise<T>, signal?: AbortSignal): Promise<T | undefined> {
  let giveUp = () => {};
  const timeout = new Promise<undefined>((resolve) => {
    giveUp = () => resolve(undefined);
  });
  const timer = setTimeout(giveUp, signal?.aborted ? 0 : ms);
  signal?.addEventListener('abort', giveUp);
  return Promise.race([work, timeout]).finally(() => {
    clearTimeout(timer);
    signal?.removeEventListener('abort', giveUp);
  });
}
