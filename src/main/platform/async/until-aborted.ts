import { addAbortListener } from 'node:events';

/** Resolves once any of the signals has aborted. It keeps no timer. */
export function untilAborted(...signals: AbortSignal[]): Promise<void> {
  let listeners: Disposable[] = [];
  return new Promise<void>((resolve) => {
    listeners = signals.map((signal) => addAbortListener(signal, () => resolve()));
  }).finally(() => {
    for (const listener of listeners) listener[Symbol.dispose]();
  });
}
