export interface Alarm {
  /** Ends the current sleep, or else the next one, at once. */
  ring(): void;
  /** Resolves to whether it was rung, after `ms` at the latest, or when the signal aborts. */
  sleep(ms: number): Promise<boolean>;
}

/** For a loop that rests until something happens. One loop sleeps on it. */
export function createAlarm(signal: AbortSignal): Alarm {
  let rung = false;
  let wake = () => {};
  signal.addEventListener('abort', () => wake());
  return {
    ring() {
      rung = true;
      wake();
    },
    async sleep(ms) {
      let timer: NodeJS.Timeout | undefined;
      if (!rung && !signal.aborted)
        await new Promise<void>((resolve) => {
          wake = resolve;
          timer = setTimeout(resolve, ms);
        });
      clearTimeout(timer);
      const wasRung = rung;
      rung = false;
      return wasRung;
    },
  };
}
