import type { NodeContext } from './context.ts';

/** Puts an agent's request to a person, through the run's log. It is withdrawn, and refused, if any signal aborts. */
export async function askPermission(
  title: string,
  { log, vertex, progress, emit, commit }: NodeContext,
  signals: AbortSignal[],
): Promise<boolean> {
  if (signals.some(({ aborted }) => aborted)) return false;
  if (log.record.allowTools) return true;

  const nodeId = vertex.id;
  let decide: (allowed: boolean) => void = () => {};
  const decided = new Promise<boolean>((resolve) => {
    decide = resolve;
  });
  const withdraw = () => decide(false);
  const unsubscribe = log.onEvent((event) => {
    if (event.type === 'approval_received' && event.nodeId === nodeId) decide(event.data.decision === 'approve');
  });
  for (const signal of signals) signal.addEventListener('abort', withdraw);
  try {
    await emit({
      type: 'approval_requested',
      data: { kind: 'permission', message: `Allow the agent to do this? ${title}`, revisable: false },
    });
    const allowed = await decided;
    await commit(() => (progress.approval ? [{ type: 'approval_withdrawn', nodeId, data: {} }] : []));
    return allowed;
  } finally {
    unsubscribe();
    for (const signal of signals) signal.removeEventListener('abort', withdraw);
  }
}
