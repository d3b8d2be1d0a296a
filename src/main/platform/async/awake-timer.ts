// Time as a laptop lives it. On macOS and Windows, Node's timers run on while the machine sleeps.

const SLICE_MS = 500;
/** No busy machine holds a timer up for this long. */
const MIN_SLEEP_MS = 15_000;

export interface AwakeTimer {
  /** Counts from the start again, even after it has fired. */
  restart(): void;
  clear(): void;
}

/** `setTimeout` for time awake. It counts in short slices, so a sleep of any length costs at most one. */
export function setAwakeTimeout(ms: number, onTime: () => void): AwakeTimer {
  let timer: NodeJS.Timeout | undefined;
  let cleared = false;
  function count(left: number): void {
    clearTimeout(timer);
    if (!cleared) timer = setTimeout(left > SLICE_MS ? () => count(left - SLICE_MS) : onTime, Math.min(left, SLICE_MS));
  }
  count(ms);
  return {
    restart: () => count(ms),
    clear() {
      cleared = true;
      clearTimeout(timer);
    },
  };
}

/** Returns the function that ends the watch and says whether the machine slept meanwhile. */
export function watchForSleep(): () => boolean {
  let lastSeen = Date.now();
  let slept = false;
  function checkForSleep(): boolean {
    slept ||= Date.now() - lastSeen > MIN_SLEEP_MS;
    lastSeen = Date.now();
    return slept;
  }
  const timer = setInterval(checkForSleep, SLICE_MS).unref();
  return () => {
    clearInterval(timer);
    return checkForSleep();
  };
}
