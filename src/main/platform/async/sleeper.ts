export interface Sleeper {
  /** Ends the current sleep, or else the next one, at once. */
  wake(): void;
  /** Resolves to whether it was woken, after `ms` at the latest, or when the signal aborts. */
  sleep(ms: number): Promise<boolean>;
}

/** For a loop that rests until something happens. One loop sleeps on it. */
export function createSleeper(signal: AbortSignal): Sleeper {
  let isWoken = false;
  let endSleep = () => {};
  signal.addEventListener('abort', () => endSleep());
  return {
    wake() {
      isWoken = true;
      endSleep();
    },
    async sleep(ms) {
      let timer: NodeJS.Timeout | undefined;
      if (!isWoken && !signal.aborted)
        await new Promise<void>((resolve) => {
          endSleep = resolve;
          timer = setTimeout(resolve, ms);
        });
      clearTimeout(timer);
      const wasWoken = isWoken;
      isWoken = false;
      return wasWoken;
    },
  };
}
