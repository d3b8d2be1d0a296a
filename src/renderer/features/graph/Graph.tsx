import { type KeyboardEvent, useEffect, useMemo, useRef } from 'react';
import { pluralize } from '../../../shared/format-text.ts';
import type { Outline } from '../../../shared/operations/inspection.ts';
import type { RunSummary } from '../../../shared/run/view.ts';
import { useCommands } from '../../ui/commands/bindings.ts';
import { Elapsed } from '../../ui/time/Time.tsx';
import { KindIcon } from '../run-status/KindIcon.tsx';
import { isLive, stepName } from '../run-status/progress.ts';
import { Status } from '../run-status/Status.tsx';
import { GROUP_PADDING, type GraphLevel, layOutGraph, type PlacedNode } from './layout.ts';
import './graph.css';
import { getDescriptor } from '../../../shared/run/kinds/node.ts';

/** A larger graph says no more than its list, and would take seconds to lay out. */
const MAX_DRAWN_STEPS = 200;
const ARROW_DIRECTIONS: Record<string, number> = { ArrowDown: 1, ArrowUp: -1 };

interface GraphProps {
  className: string;
  steps: Outline;
  /** Without a run, the graph shows the workflow's definition. */
  run?: RunSummary;
  asList?: boolean;
  /** From top to bottom, to stand beside a text. */
  downwards?: boolean;
  selected?: string;
  onSelect?(id: string): void;
}

function StepStatus({ step: { id, kind, mostRounds }, run }: { step: Outline[number]; run?: RunSummary }) {
  const progress = run?.nodes[id];
  if (!run || !progress)
    return (
      <span className="meta">{mostRounds ? `Up to ${pluralize(mostRounds, 'round')}` : getDescriptor(kind).label}</span>
    );
  const { state, startedAt, endedAt, iteration, children } = progress;
  const asks = run.approvals.some(({ nodeId }) => nodeId === id);
  // A step that was cut short is pending again, or has failed with the reason of a cancel or a rejection.
  const wasCancelled = state === 'failed' && run.status === 'cancelled' && progress.error === run.error;
  const isCutShort = !isLive(run) && (state === 'running' || (state === 'pending' && startedAt) || wasCancelled);
  const stopped = run.status === 'cancelled' ? 'cancelled' : 'interrupted';
  const shown = asks ? 'paused' : isCutShort ? stopped : state;
  const round = iteration && `Round ${iteration}${mostRounds ? ` of ${mostRounds}` : ''}`;
  const aside =
    (state !== 'running' && iteration && pluralize(iteration, 'round')) ||
    (children && pluralize(children.length, 'run'));
  return (
    <span className="graph-node-status">
      <Status state={shown} word={shown === 'pending' ? 'Not started' : (shown === 'running' && round) || undefined} />
      <span className="meta">
        {aside || (startedAt && (endedAt || isLive(run)) && <Elapsed from={startedAt} to={endedAt} />)}
      </span>
    </span>
  );
}

/** The nodes are an ordered list, so the same markup serves the list view and screen readers. */
function Nodes({ level, ...props }: GraphProps & { level: GraphLevel }) {
  const { steps, run, asList, selected, onSelect } = props;
  const Tag = onSelect ? 'button' : 'div';
  const node = ({ step, body, ...box }: PlacedNode) => (
    <li key={step.id} className={body ? 'graph-group' : 'graph-node'} style={asList ? undefined : box}>
      <Tag
        className="graph-node-face"
        title={step.id}
        data-step={step.id}
        {...(onSelect && {
          type: 'button',
          tabIndex: step.id === (selected ?? steps[0]?.id) ? 0 : -1,
          'aria-pressed': step.id === selected,
          onClick: () => onSelect(step.id),
        })}
      >
        <KindIcon kind={step.kind} />
        <span className="graph-node-name clipped">
          {step.id.slice(step.group ? step.group.length + 1 : 0).replaceAll('__', ' › ')}
        </span>
        {step.dependsOn.length > 0 && (
          <span className={asList ? 'meta clipped row-aside' : 'visually-hidden'}>
            after {step.dependsOn.map(stepName).join(', ')}
          </span>
        )}
        <StepStatus step={step} run={run} />
      </Tag>
      {body && (
        <div
          className="graph-group-body"
          style={asList ? undefined : { left: GROUP_PADDING.side, top: GROUP_PADDING.top }}
        >
          <Nodes {...props} level={body} />
        </div>
      )}
    </li>
  );
  const size = asList ? undefined : { width: level.width, height: level.height };
  return (
    <div className="graph-level" style={size}>
      {!asList && (
        <svg aria-hidden="true" {...size}>
          <path d={level.edges} />
        </svg>
      )}
      <ol>{level.nodes.map(node)}</ol>
    </div>
  );
}

export function Graph(props: GraphProps) {
  const { steps, selected, onSelect } = props;
  const element = useRef<HTMLElement>(null);
  const asList = props.asList || steps.length > MAX_DRAWN_STEPS;
  const direction = asList ? 'list' : props.downwards ? 'down' : 'across';
  const level = useMemo(() => layOutGraph(steps, direction), [steps, direction]);

  useEffect(() => {
    const face =
      selected && level && element.current?.querySelector<HTMLElement>(`[data-step="${CSS.escape(selected)}"]`);
    if (!face) return;
    face.scrollIntoView({ block: 'nearest', inline: 'nearest' });
    if (element.current?.contains(document.activeElement)) face.focus({ preventScroll: true });
  }, [selected, level]);

  function move(by: number): void {
    const next = steps[steps.findIndex(({ id }) => id === selected) + by];
    if (next) onSelect?.(next.id);
  }
  useCommands({ previousStep: onSelect && (() => move(-1)), nextStep: onSelect && (() => move(1)) });
  /** Up and down scroll the log, unless the focus is here. */
  function onKeyDown(event: KeyboardEvent): void {
    const by = ARROW_DIRECTIONS[event.key];
    if (!by || !onSelect) return;
    event.preventDefault();
    move(by);
  }
  return (
    <section
      ref={element}
      className={`graph ${asList ? 'graph-as-list' : 'graph-drawn'} ${props.className}`}
      aria-label="Steps"
      tabIndex={onSelect ? -1 : 0}
      data-pane
      onKeyDown={onKeyDown}
    >
      <Nodes {...props} asList={asList} level={level} />
    </section>
  );
}
