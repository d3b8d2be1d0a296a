import { useMemo, useState } from 'react';
import type { Outline } from '../../../shared/operations/inspection.ts';
import { SET_UP } from '../../../shared/run/log.ts';
import type { RunView } from '../../../shared/run/view.ts';
import { isAgentKind } from '../progress.ts';
import { type Entry, entriesOf } from './entries.ts';
import { useLogs } from './use-logs.ts';

/** The log of one step and of all that is inside it, or with none selected of the whole run. */
export function useEntries(run: RunView, steps: Outline, selected: string | undefined) {
  const within = new Set<string | undefined>([selected]);
  for (const { id, group } of steps) if (within.has(group)) within.add(id);
  const ids = [
    ...(selected || !run.branch ? [] : [SET_UP]),
    ...steps.map(({ id }) => id).filter((id) => within.has(id)),
  ];
  const standing = JSON.stringify([run.status, ...ids.map((id) => [run.nodes[id]?.state, run.nodes[id]?.endedAt])]);
  const { logs, error, loaded } = useLogs(run.runId, ids, run.status === 'running', standing);
  const [parsed] = useState(() => new Map<string, { text: string; output?: string; entries: Entry[] }>());

  const entries = useMemo(
    () =>
      ids.flatMap((step): Entry[] => {
        const { kind, output: given, error, children = [] } = run.nodes[step] ?? {};
        // A group's output is that of its last step, which is shown already.
        const output = kind === 'loop_group' || !loaded ? '' : given;
        const text = logs.get(step)?.text ?? '';
        const known = parsed.get(step);
        const isSame = known?.text === text && known.output === output;
        const own = isSame ? known.entries : entriesOf(step, text, output, isAgentKind(kind) || kind === 'approval');
        parsed.set(step, { text, output, entries: own });
        // A command's error only quotes the stderr and the exit code that stand above it.
        const last = own.at(-1);
        const isTold = last?.kind === 'exit' && error?.includes(` ended with ${last.title}`);
        const all: Entry[] = [
          ...children.map((title, index) => ({ kind: 'child' as const, title, step, line: -2 - index })),
          ...own,
          ...(error && !isTold ? [{ kind: 'error' as const, text: error, step, line: -1 }] : []),
        ];
        return ids.length > 1 && all.length > 0 ? [{ kind: 'step', title: step, step, line: 0 }, ...all] : all;
      }),
    [run, selected, logs, loaded],
  );
  return { entries, logs, error, loaded };
}
