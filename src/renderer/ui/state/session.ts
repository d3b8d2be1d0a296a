import { useCallback } from 'react';
import { createStore, useStore } from 'zustand';

const sessionStore = createStore<Record<string, unknown>>()(() => ({}));

export const setSessionValue = (key: string, value: unknown): void => sessionStore.setState({ [key]: value });

export const getSessionValue = <Value>(key: string) => sessionStore.getState()[key] as Value | undefined;

/** Like `useState`, but the value is kept until the page closes, so that going back to a view restores it. */
export function useSessionState<Value>(key: string, initial: Value): [Value, (value: Value) => void] {
  const value = useStore(sessionStore, (all) => all[key]) as Value | undefined;
  return [value ?? initial, useCallback((next: Value) => setSessionValue(key, next), [key])];
}

export const getScrollOffset = (link: string): number => getSessionValue<number>(`scroll ${link}`) ?? 0;

export const saveScrollOffset = (link: string, offset: number): void => setSessionValue(`scroll ${link}`, offset);
