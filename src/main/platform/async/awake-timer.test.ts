import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { setAwakeTimeout, watchForSleep } from './awake-timer.ts';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

test('a timer fires after its time, counted afresh from a restart, and never once it is cleared', () => {
  const fired = vi.fn();
  const timer = setAwakeTimeout(1700, fired);
  vi.advanceTimersByTime(1600);
  timer.restart();
  vi.advanceTimersByTime(1699);
  expect(fired).not.toHaveBeenCalled();
  vi.advanceTimersByTime(1);
  timer.clear();
  timer.restart();
  vi.runAllTimers();
  expect(fired).toHaveBeenCalledOnce();
});

test('a sleep is a jump of the clock, and a long wait is none', () => {
  const [waiting, sleeping] = [watchForSleep(), watchForSleep()];
  vi.advanceTimersByTime(600_000);
  expect(waiting()).toBe(false);
  vi.setSystemTime(Date.now() + 600_000);
  expect(sleeping()).toBe(true);
});
