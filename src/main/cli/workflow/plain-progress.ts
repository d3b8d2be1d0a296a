// A run's progress as plain lines, for a pipe or a file.
import type { EventProgress } from '../../../shared/run/progress.ts';
import { printable } from '../terminal/text.ts';
import { describeProgress } from './format-run.ts';
import type { CommandSession } from './session.ts';

export interface ProgressDisplay {
  show(progress: EventProgress): void;
  end(): void;
}

export function createPlainProgress({ screen, options }: CommandSession): ProgressDisplay {
  // Events come in bursts, and one write for each burst is much cheaper than one for each line.
  const lines: string[] = [];
  const flush = () => void (lines.length > 0 && screen.write(printable(`${lines.splice(0).join('\n')}\n`)));
  return {
    show(progress) {
      const line =
        progress.event.type === 'workflow_started'
          ? `Run ${progress.runId} (${progress.workflow}) started`
          : describeProgress(progress, options.store);
      if (line && lines.push(line) === 1) queueMicrotask(flush);
    },
    end: flush,
  };
}
