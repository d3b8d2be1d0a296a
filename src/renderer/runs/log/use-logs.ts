import { useEffect, useRef, useState } from 'react';
import { messageOf } from '../../../shared/errors.ts';
import { call } from '../../api/client.ts';

const POLL_MS = 400;

interface StepLog {
  text: string;
  path: string;
  to: number;
  modifiedAt: string;
}

/** The logs of some steps. Only what is new is fetched: as long as the run is `live`, and whenever `standing` changes. */
export function useLogs(runId: string, steps: readonly string[], live: boolean, standing: string) {
  const logs = useRef(new Map<string, StepLog>());
  const [state, setState] = useState<{ logs: ReadonlyMap<string, StepLog>; read?: string; error?: string }>({
    logs: new Map(),
  });
  const wanted = JSON.stringify(steps);

  useEffect(() => {
    let timer: ReturnType<typeof setTimeout> | undefined;
    let stopped = false;
    async function read(): Promise<void> {
      const asked = (JSON.parse(wanted) as string[]).map((id) => ({ node_id: id, from: logs.current.get(id)?.to }));
      const answer = await call('read_run_logs', { run_id: runId, logs: asked }).catch(messageOf);
      if (stopped) return;
      const [pieces, error] = typeof answer === 'string' ? [[], answer] : [answer.logs, undefined];
      const fresh = pieces.filter(({ nodeId, to }) => to !== logs.current.get(nodeId)?.to);
      for (const { nodeId, from, text, ...rest } of fresh)
        logs.current.set(nodeId, { ...rest, text: (from > 0 ? (logs.current.get(nodeId)?.text ?? '') : '') + text });
      if (fresh.length > 0 && pieces.some(({ to, size }) => to < size)) return read();
      setState((old) => {
        const same = [...logs.current].every(([id, log]) => old.logs.get(id) === log);
        return same && old.read === wanted && old.error === error
          ? old
          : { logs: new Map(logs.current), read: wanted, error };
      });
      if (live) timer = setTimeout(read, POLL_MS);
    }
    void read();
    return () => {
      stopped = true;
      clearTimeout(timer);
    };
  }, [runId, wanted, live, standing]);

  return { logs: state.logs, error: state.error, loaded: state.read === wanted };
}
