import { useRef, useState } from 'react';
import { messageOf } from '../../../shared/errors.ts';

/** Runs one piece of work at a time, so that a double press acts once, and keeps its failure to show in place. */
export function useAttempt() {
  const [state, setState] = useState<{ busy?: boolean; error?: string }>({});
  const working = useRef(false);

  function attempt(work: () => Promise<unknown>): void {
    if (working.current) return;
    working.current = true;
    setState({ busy: true });
    work()
      .then(
        () => setState({}),
        (error) => setState({ error: messageOf(error) }),
      )
      .finally(() => {
        working.current = false;
      });
  }
  return { ...state, attempt };
}
