// On a terminal: finished steps scroll by, the steps at work stay below them, and an agent's request is asked in place.
import { createInterface } from 'node:readline/promises';
import { styleText } from 'node:util';
import { createLogUpdate } from 'log-update';
import { messageOf } from '../../../shared/errors.ts';
import type { Remember } from '../../../shared/run/agent-use.ts';
import { formatDuration } from '../../../shared/run/duration.ts';
import type { RunEvent } from '../../../shared/run/events.ts';
import { listWaitingApprovals } from '../../../shared/run/state.ts';
import type { Approval } from '../../../shared/run/view.ts';
import type { Run } from '../../workflows/index.ts';
import { CLI_CALLER } from '../calling.ts';
import { printable } from '../text.ts';
import { lineFor, type Progress } from './progress.ts';
import type { Session } from './session.ts';

const FRAMES = '⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏';
const FRAME_MS = 100;
const MOST_LIVE_LINES = 10;
const SHOWN_LIVE: RunEvent['type'][] = ['node_started', 'loop_iteration_started'];
const COLOURS: Partial<Record<RunEvent['type'], 'green' | 'red' | 'dim'>> = {
  node_completed: 'green',
  node_failed: 'red',
  node_skipped: 'dim',
};
const REMEMBERING = new Map<string, Remember>([
  ['r', 'run'],
  ['run', 'run'],
  ['a', 'repository'],
  ['always', 'repository'],
]);

function liveLines({ state }: Run, frame: number): string {
  const nodes = [...state.nodes];
  const running = nodes.filter(([, node]) => node.state === 'running');
  const settled = nodes.filter(([, node]) => ['completed', 'failed', 'skipped'].includes(node.state));
  const lines = running.slice(0, MOST_LIVE_LINES).map(([id, { startedAt = '', iteration, approval }]) => {
    const doing = approval ? 'needs you' : iteration && `iteration ${iteration}`;
    return [`${FRAMES[frame % FRAMES.length]} ${id}`, doing, formatDuration(Date.now() - Date.parse(startedAt))]
      .filter(Boolean)
      .join('  ');
  });
  const more = running.length > MOST_LIVE_LINES ? `, ${running.length} at work` : '';
  return printable([...lines, `  ${settled.length} of ${nodes.length} done${more}`].join('\n'));
}

export function liveProgress({ core, screen, options }: Session, runId: string): Progress {
  // The cursor stays visible: hiding it would take over the signals that must stop the run first.
  const live = createLogUpdate(screen, { showCursor: true });
  const waitingLines: string[] = [];
  let run: Run | undefined;
  let question: { request: number; withdraw: AbortController } | undefined;
  let frame = 0;

  async function ask({ nodeId, request, rule }: Approval, { signal }: AbortController): Promise<void> {
    const terminal = createInterface({ input: process.stdin, output: screen });
    terminal.on('SIGINT', () => process.kill(process.pid, 'SIGINT'));
    if (rule) screen.write('To allow it from now on, type r for this run, or a for always in this repository.\n');
    const typed = await terminal
      .question(`Allow this for ${printable(nodeId)}? [y/N] `, { signal })
      .finally(() => terminal.close());
    const word = typed.trim().toLowerCase();
    const remember = rule ? REMEMBERING.get(word) : undefined;
    const decision = remember || word === 'y' || word === 'yes' ? 'approve' : 'reject';
    await core.call('answer_approval', { run_id: runId, request, decision, remember }, CLI_CALLER);
  }

  function draw(): void {
    if (!run) return;
    const waiting = listWaitingApprovals(run.state);
    if (question && waiting.some(({ request }) => request === question?.request)) return;
    question?.withdraw.abort();
    question = undefined;
    if (waitingLines.length > 0) live.persist(waitingLines.splice(0).join('\n'));

    const permission = process.stdin.isTTY ? waiting.find(({ kind }) => kind === 'permission') : undefined;
    if (!permission) {
      live(liveLines(run, frame++));
      return;
    }
    live.clear();
    const withdraw = new AbortController();
    question = { request: permission.request, withdraw };
    ask(permission, withdraw).catch((error) => withdraw.signal.aborted || waitingLines.push(messageOf(error)));
  }

  const timer = setInterval(draw, FRAME_MS);
  return {
    show(event, now) {
      run = now;
      const line = SHOWN_LIVE.includes(event.type) ? undefined : lineFor(event, now, options.store);
      const [mark = '', ...rest] = line === undefined ? [] : printable(line).split(' ');
      if (line)
        waitingLines.push(
          [screen.hasColors() ? styleText(COLOURS[event.type] ?? 'yellow', mark) : mark, ...rest].join(' '),
        );
    },
    end() {
      clearInterval(timer);
      question?.withdraw.abort();
      live.clear();
      if (waitingLines.length > 0) screen.write(`${waitingLines.splice(0).join('\n')}\n`);
    },
  };
}
