import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { messageOf } from '../../shared/errors.ts';
import { queryClient } from './query/client.ts';
import { callOperation } from './transport/call.ts';

const POLL_MS = 400;
/** Logs are large, so they are kept only for as long as the run's next query may want to go on from them. */
const UNUSED_TIMEOUT_MS = 10_000;

interface StepLog {
  text: string;
  path: string;
  /** The byte offset up to which it has been read. */
  to: number;
  modifiedAt: string;
}

interface RunLogs {
  /** By step. It keeps the steps that were viewed earlier too. */
  logs: ReadonlyMap<string, StepLog>;
  /** The steps that were last read, joined. */
  stepsRead?: string;
  error?: string;
}

const NO_LOGS: RunLogs = { logs: new Map() };

const runLogsKey = (runId: string) => ['run-logs', runId];

function findLatestLogs(runId: string): RunLogs {
  const queries = queryClient.getQueryCache().findAll({ queryKey: runLogsKey(runId) });
  const [latest] = queries.sort((a, b) => b.state.dataUpdatedAt - a.state.dataUpdatedAt);
  return (latest?.state.data as RunLogs | undefined) ?? NO_LOGS;
}

/** Appends what is new to the cached logs. A call gives a limited amount, so it may take several. */
async function fetchLogs(runId: string, steps: readonly string[], signal: AbortSignal): Promise<RunLogs> {
  const previous = findLatestLogs(runId);
  const logs = new Map(previous.logs);
  let hasGrown = false;
  let error: string | undefined;
  try {
    for (let hasMore = true; hasMore && !signal.aborted; ) {
      const offsets = steps.map((id) => ({ node_id: id, from: logs.get(id)?.to }));
      const { logs: chunks } = await callOperation('read_run_logs', { run_id: runId, logs: offsets });
      const added = chunks.filter(({ nodeId, to }) => to !== logs.get(nodeId)?.to);
      for (const { nodeId, from, text, ...rest } of added)
        logs.set(nodeId, { ...rest, text: (from > 0 ? (logs.get(nodeId)?.text ?? '') : '') + text });
      hasGrown ||= added.length > 0;
      hasMore = added.length > 0 && chunks.some(({ to, size }) => to < size);
    }
  } catch (failure) {
    error = messageOf(failure);
  }
  const stepsRead = steps.join('\n');
  // The same object, so that a poll that finds nothing draws nothing.
  if (!hasGrown && previous.stepsRead === stepsRead && previous.error === error) return previous;
  return { logs: hasGrown ? logs : previous.logs, stepsRead, error };
}

/** The logs of some steps. They are polled while the run `isLive`, and read again whenever `revision` changes. */
export function useRunLogs(runId: string, steps: readonly string[], isLive: boolean, revision: string) {
  const { data = NO_LOGS } = useQuery({
    queryKey: [...runLogsKey(runId), steps, revision],
    queryFn: ({ signal }) => fetchLogs(runId, steps, signal),
    placeholderData: keepPreviousData,
    refetchInterval: isLive && POLL_MS,
    refetchIntervalInBackground: true,
    staleTime: 0,
    gcTime: UNUSED_TIMEOUT_MS,
    structuralSharing: false,
  });
  return { logs: data.logs, error: data.error, loaded: data.stepsRead === steps.join('\n') };
}
