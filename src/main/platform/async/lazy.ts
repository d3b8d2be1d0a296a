export interface Lazy<T> {
  (): Promise<T>;
  /** The value if something has asked for it, without building it now. */
  ifStarted(): Promise<T> | undefined;
}

/** Builds a value on first use. A failed build is tried again at the next. */
export function lazy<T>(build: () => Promise<T>): Lazy<T> {
  let started: Promise<T> | undefined;
  const get = () => {
    started ??= build().catch((error) => {
      started = undefined;
      throw error;
    });
    return started;
  };
  return Object.assign(get, { ifStarted: () => started });
}
