import { useEffect, useSyncExternalStore } from 'react';

function onHashChange(listener: () => void): () => void {
  window.addEventListener('hashchange', listener);
  return () => window.removeEventListener('hashchange', listener);
}

/** The link of the current view, as `shared/links.ts` makes them. */
export const useLink = (): string => useSyncExternalStore(onHashChange, () => location.hash);

/** Goes to `link`, when there is one, in place of the current view. */
export function useRedirect(link: string | undefined): void {
  useEffect(() => {
    if (link) location.replace(link);
  }, [link]);
}
