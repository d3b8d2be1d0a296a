import { create } from 'zustand';
import { persist } from 'zustand/middleware';

/** A store that outlasts the page, and is the same in every window. Its values must be JSON. */
export function stored<State extends object>(name: string, initial: State) {
  const store = create<State>()(persist(() => initial, { name }));
  window.addEventListener('storage', ({ key }) => key === name && void store.persist.rehydrate());
  return store;
}
