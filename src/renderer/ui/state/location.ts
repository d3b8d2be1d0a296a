import { useEffect, useSyncExternalStore } from 'react';

function onHashChange(listener: () => void): () => void {
  const listening = new AbortController();
  // `popstate` comes at once, so that the very next key already goes to the new view.
  for (const event of ['popstate', 'hashchange']) window.addEventListener(event, listener, listening);
  return () => listening.abort();
}

/** The link of the current view, as `shared/links.ts` makes them. */
export const useCurrentLink = (): string => useSyncExternalStore(onHashChange, () => location.hash);

/** Goes to `link`, when there is one, in place of the current view. */
export function useRedirect(link: string | undefined): void {
  useEffect(() => {
    if (link) location.replace(link);
  }, [link]);
}

export const navigate = (link: string): void => location.assign(link);

/** Goes to the previous view, or to `fallback` if there is none. */
export function goBack(fallback: string): void {
  if ((window as { navigation?: { canGoBack: boolean } }).navigation?.canGoBack) history.back();
  else navigate(fallback);
}

/** What the route table gives a screen. `parts` are those of its link, after the view's name. */
export interface RouteProps {
  link: string;
  parts: string[];
}
