import { useCallback } from 'react';
import { createStore, useStore } from 'zustand';

const memory = createStore<Record<string, unknown>>()(() => ({}));

export const remember = (key: string, value: unknown): void => memory.setState({ [key]: value });

export const recalled = <Value>(key: string) => memory.getState()[key] as Value | undefined;

/** Like `useState`, but the value outlasts its component until the page is closed, so that Back finds it. */
export function useRemembered<Value>(key: string, initial: Value): [Value, (value: Value) => void] {
  const value = useStore(memory, (all) => all[key]) as Value | undefined;
  return [value ?? initial, useCallback((next: Value) => remember(key, next), [key])];
}

/** How far each view was scrolled, by its link. */
export const scrollOf = new Map<string, number>();
