import { create } from 'zustand';
import { persist } from 'zustand/middleware';

/** A store in localStorage, kept in step between windows. Its values must be JSON. */
export function createPersistedStore<State extends object>(name: string, initial: State) {
  const store = create<State>()(persist(() => initial, { name }));
  window.addEventListener('storage', ({ key }) => key === name && void store.persist.rehydrate());
  return store;
}
