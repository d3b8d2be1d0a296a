// On a terminal: finished steps scroll by, the steps at work stay below them, and an agent's request is asked in place.

import { styleText } from 'node:util';
import { messageOf } from '../../../shared/errors.ts';
import type { Remember } from '../../../shared/run/agent-use.ts';
import { formatDuration } from '../../../shared/run/duration.ts';
import type { RunEvent } from '../../../shared/run/events.ts';
import { listWaitingApprovals, type RunState } from '../../../shared/run/state.ts';
import type { Approval } from '../../../shared/run/view.ts';
import { loadLogUpdate, loadReadline } from '../../platform/system/heavy-packages.ts';
import { CLI_CALLER } from '../client/core.ts';
import { printable } from '../terminal/text.ts';
import { describeProgress } from './format-run.ts';
import type { ProgressDisplay } from './plain-progress.ts';
import type { CommandSession } from './session.ts';

const FRAMES = '⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏';
const FRAME_MS = 100;
const MAX_LIVE_LINES = 10;
const SHOWN_LIVE: RunEvent['type'][] = ['node_started', 'loop_iteration_started'];
const COLOURS: Partial<Record<RunEvent['type'], 'green' | 'red' | 'dim'>> = {
  node_completed: 'green',
  node_failed: 'red',
  node_skipped: 'dim',
};
const REMEMBER_ANSWERS = new Map<string, Remember>([
  ['r', 'run'],
  ['run', 'run'],
  ['a', 'repository'],
  ['always', 'repository'],
]);

function formatLiveLines(state: RunState, frame: number): string {
  const nodes = [...state.nodes];
  const running = nodes.filter(([, node]) => node.state === 'running');
  const settled = nodes.filter(([, node]) => ['completed', 'failed', 'skipped'].includes(node.state));
  const lines = running.slice(0, MAX_LIVE_LINES).map(([id, { startedAt = '', iteration, approval }]) => {
    const doing = approval ? 'needs you' : iteration && `iteration ${iteration}`;
    return [`${FRAMES[frame % FRAMES.length]} ${id}`, doing, formatDuration(Date.now() - Date.parse(startedAt))]
      .filter(Boolean)
      .join('  ');
  });
  const more = running.length > MAX_LIVE_LINES ? `, ${running.length} at work` : '';
  return printable([...lines, `  ${settled.length} of ${nodes.length} done${more}`].join('\n'));
}

export async function createLiveProgress(
  { core, screen, options }: CommandSession,
  runId: string,
): Promise<ProgressDisplay> {
  const [{ createLogUpdate }, { createInterface }] = await Promise.all([loadLogUpdate(), loadReadline()]);
  // The cursor stays visible: hiding it would take over the signals that must stop the run first.
  const live = createLogUpdate(screen, { showCursor: true });
  const pendingLines: string[] = [];
  let state: RunState | undefined;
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
    const remember = rule ? REMEMBER_ANSWERS.get(word) : undefined;
    const decision = remember || word === 'y' || word === 'yes' ? 'approve' : 'reject';
    await core.call('answer_approval', { run_id: runId, request, decision, remember }, CLI_CALLER);
  }

  function draw(): void {
    if (!state) return;
    const waiting = listWaitingApprovals(state);
    if (question && waiting.some(({ request }) => request === question?.request)) return;
    question?.withdraw.abort();
    question = undefined;
    if (pendingLines.length > 0) live.persist(pendingLines.splice(0).join('\n'));

    const permission = process.stdin.isTTY ? waiting.find(({ kind }) => kind === 'permission') : undefined;
    if (!permission) {
      live(formatLiveLines(state, frame++));
      return;
    }
    live.clear();
    const withdraw = new AbortController();
    question = { request: permission.request, withdraw };
    ask(permission, withdraw).catch((error) => withdraw.signal.aborted || pendingLines.push(messageOf(error)));
  }

  const timer = setInterval(draw, FRAME_MS);
  return {
    show(progress) {
      const { event } = progress;
      state = progress.state;
      const line = SHOWN_LIVE.includes(event.type) ? undefined : describeProgress(progress, options.store);
      const [mark = '', ...rest] = line === undefined ? [] : printable(line).split(' ');
      if (line)
        pendingLines.push(
          [screen.hasColors() ? styleText(COLOURS[event.type] ?? 'yellow', mark) : mark, ...rest].join(' '),
        );
    },
    end() {
      clearInterval(timer);
      question?.withdraw.abort();
      live.clear();
      if (pendingLines.length > 0) screen.write(`${pendingLines.splice(0).join('\n')}\n`);
    },
  };
}
