import { ChevronRight } from 'lucide-react';
import type { RunView } from '../../shared/run/view.ts';
import { Markdown } from '../ui/Markdown.tsx';
import { Status } from '../ui/Status.tsx';
import { Elapsed } from '../ui/Time.tsx';
import { KindIcon } from './KindIcon.tsx';
import { isLive } from './progress.ts';
import './runs.css';

interface StepProps {
  id: string;
  step: RunView['nodes'][string];
  /** Whether the run is still going. If not, a step that never ended has no duration to count. */
  live: boolean;
  open: boolean;
}

function Step({ id, step, live, open }: StepProps) {
  const { kind, state, output, error, startedAt, endedAt, iteration } = step;
  const stopped = state === 'running' && !live;
  const heading = (
    <>
      <span className="step-kind">
        <KindIcon kind={kind} />
      </span>
      <span className="clipped">{id}</span>
      {iteration !== undefined && <span className="meta">round {iteration}</span>}
      <span className="row-end">
        <span className="meta">{startedAt && (endedAt || live) && <Elapsed from={startedAt} to={endedAt} />}</span>
        <Status state={stopped ? 'interrupted' : state} word={state === 'pending' ? 'Not started' : undefined} />
      </span>
    </>
  );
  if (!output && !error) return <li className="row step plain">{heading}</li>;
  return (
    <li>
      <details open={open}>
        <summary className="row step">
          <ChevronRight className="step-arrow" />
          {heading}
        </summary>
        <div className="step-output">
          {error && <pre className="failed">{error}</pre>}
          {output && (kind === 'bash' || kind === 'script' ? <pre>{output}</pre> : <Markdown text={output} />)}
        </div>
      </details>
    </li>
  );
}

/** It opens at what failed, or else at the latest answer. */
export function Steps({ run }: { run: RunView }) {
  const steps = Object.entries(run.nodes);
  const [opened] = steps.find(([, { error }]) => error) ?? steps.findLast(([, { output }]) => output) ?? [];
  return (
    <ol>
      {steps.map(([id, step]) => (
        <Step key={id} id={id} step={step} live={isLive(run)} open={id === opened} />
      ))}
    </ol>
  );
}
