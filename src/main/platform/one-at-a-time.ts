/** Gives a function that does each piece of work once those given before it have ended, well or badly. */
export function oneAtATime(): <T>(work: () => T | Promise<T>) => Promise<T> {
  let line: Promise<unknown> = Promise.resolve();
  return (work) => {
    const result = line.then(work);
    line = result.catch(() => {});
    return result;
  };
}
