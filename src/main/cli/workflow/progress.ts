import type { RunEvent } from '../../../shared/run/events.ts';
import { listWaitingApprovals } from '../../../shared/run/state.ts';
import type { Run } from '../../workflows/index.ts';
import { printable } from '../text.ts';
import type { Session } from './session.ts';
import { describeApproval, describeEvent } from './words.ts';

export interface Progress {
  show(event: RunEvent, run: Run): void;
  end(): void;
}

/** The line for an event. A gate gets one only if the run goes on meanwhile, since a paused run ends by listing them. */
export function lineFor(event: RunEvent, { record, state }: Run, store?: string): string | undefined {
  if (event.type !== 'approval_requested' && event.type !== 'child_asked') return describeEvent(event, state);
  const approval = listWaitingApprovals(state).find(({ request }) => request === event.seq);
  const goesOn =
    approval?.kind === 'permission' ||
    [...state.nodes].some(([id, node]) => id !== event.nodeId && node.state === 'running' && !node.waiting);
  return approval && goesOn ? describeApproval(record.id, approval, store) : undefined;
}

/** Live on a terminal; plain lines in a pipe or a file. */
export async function showProgress(session: Session, runId: string): Promise<Progress> {
  const { screen, options } = session;
  if (screen.isTTY && process.env.TERM !== 'dumb')
    return (await import('./live-progress.ts')).liveProgress(session, runId);

  // Events come in bursts, and one write for each burst is much cheaper than one for each line.
  const lines: string[] = [];
  const flush = () => void (lines.length > 0 && screen.write(printable(`${lines.splice(0).join('\n')}\n`)));
  return {
    show(event, run) {
      const line =
        event.type === 'workflow_started'
          ? `Run ${runId} (${run.record.workflow.name}) started`
          : lineFor(event, run, options.store);
      if (line && lines.push(line) === 1) queueMicrotask(flush);
    },
    end: flush,
  };
}
