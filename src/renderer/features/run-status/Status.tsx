import { CircleCheck, CircleDashed, CirclePause, CircleSlash, CircleX, Hand, LoaderCircle } from 'lucide-react';
import type { NodeState, RunStatus, RunSummary } from '../../../shared/run/view.ts';
import '../../ui/feedback/status.css';

type State = RunStatus | NodeState;

const STATUS_STYLES = {
  pending: { word: 'Queued', icon: CircleDashed, tone: 'muted' },
  running: { word: 'Running', icon: LoaderCircle, tone: 'accent' },
  paused: { word: 'Needs you', icon: Hand, tone: 'attention' },
  interrupted: { word: 'Interrupted', icon: CirclePause, tone: 'attention' },
  completed: { word: 'Completed', icon: CircleCheck, tone: 'success' },
  failed: { word: 'Failed', icon: CircleX, tone: 'danger' },
  cancelled: { word: 'Cancelled', icon: CircleSlash, tone: 'muted' },
  skipped: { word: 'Skipped', icon: CircleSlash, tone: 'muted' },
} satisfies Record<State, unknown>;

export const isState = (word: string): word is State => Object.hasOwn(STATUS_STYLES, word);

export const getStatusLabel = (state: State): string => STATUS_STYLES[state].word;

/** A run whose agent waits for a permission is still `running`, but to a person it needs them. */
export const getDisplayStatus = ({ status, approvals }: RunSummary): RunStatus =>
  approvals.length > 0 ? 'paused' : status;

/** Always an icon and a word, never a colour alone. */
export function Status({ state, word }: { state: State; word?: string }) {
  const { icon: Icon, tone, word: defaultWord } = STATUS_STYLES[state];
  return (
    <span className={`status tone-${tone}`}>
      <Icon className={state === 'running' ? 'turning' : undefined} />
      {word ?? defaultWord}
    </span>
  );
}
