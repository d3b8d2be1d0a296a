import { useMemo, useState } from 'react';
import type { Outline } from '../../../shared/operations/inspection.ts';
import { describeProcessEnd, SETUP_LOG_ID } from '../../../shared/run/log.ts';
import type { RunView } from '../../../shared/run/view.ts';
import { useRunLogs } from '../../data/run-logs.ts';
import { isAgentKind } from '../run-status/progress.ts';
import { type LogEntry, parseLogEntries } from './entries.ts';

/** The log of the selected step and the steps inside it, or with none selected, of the whole run. */
export function useLogEntries(run: RunView, steps: Outline, selected: string | undefined) {
  const within = new Set<string | undefined>([selected]);
  for (const { id, group } of steps) if (within.has(group)) within.add(id);
  const ids = [
    ...(selected || !run.branch ? [] : [SETUP_LOG_ID]),
    ...steps.map(({ id }) => id).filter((id) => within.has(id)),
  ];
  const revision = JSON.stringify([run.status, ...ids.map((id) => [run.nodes[id]?.state, run.nodes[id]?.endedAt])]);
  const { logs, error, loaded } = useRunLogs(run.runId, ids, run.status === 'running', revision);
  const [parsed] = useState(() => new Map<string, { text: string; output?: string; entries: LogEntry[] }>());

  const entries = useMemo(
    () =>
      ids.flatMap((step): LogEntry[] => {
        const { kind, output: stepOutput, error, children = [] } = run.nodes[step] ?? {};
        // A group's output is that of its last step, which is shown already.
        const output = kind === 'loop_group' || !loaded ? '' : stepOutput;
        const text = logs.get(step)?.text ?? '';
        const cached = parsed.get(step);
        const isSame = cached?.text === text && cached.output === output;
        const stepEntries = isSame
          ? cached.entries
          : parseLogEntries(step, text, output, isAgentKind(kind) || kind === 'approval');
        parsed.set(step, { text, output, entries: stepEntries });
        // A command's error only quotes the stderr and the exit code that stand above it.
        const last = stepEntries.at(-1);
        const isRedundant = last?.kind === 'exit' && error?.includes(describeProcessEnd(last.title));
        const all: LogEntry[] = [
          ...children.map((title, index) => ({ kind: 'child' as const, title, step, line: -2 - index })),
          ...stepEntries,
          ...(error && !isRedundant ? [{ kind: 'error' as const, text: error, step, line: -1 }] : []),
        ];
        return ids.length > 1 && all.length > 0 ? [{ kind: 'step', title: step, step, line: 0 }, ...all] : all;
      }),
    [run, selected, logs, loaded],
  );
  return { entries, logs, error, loaded };
}
