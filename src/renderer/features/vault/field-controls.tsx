// How the page shows and sets each field of shared/vault/fields.ts. The type asks for a control for each new one.
import { ChevronsDown, ChevronsUp, ChevronUp, Repeat, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { capitalize, pluralize } from '../../../shared/format-text.ts';
import type { InputFieldKey } from '../../../shared/vault/fields.ts';
import { FIELDS } from '../../../shared/vault/fields.ts';
import type { Choice } from '../../ui/overlays/Chooser.tsx';
import { fuzzyFilter } from '../../ui/overlays/prompt.tsx';
import { formatDayInSentence, formatFullDay } from '../../ui/time/dates.ts';
import { getDayChoices } from './day-choices.ts';
import type { ValuePrompt } from './prompts.ts';
import { DAY_PROMPT } from './prompts.ts';

interface FieldControl {
  /** The value as the details show it. */
  format(value: string, today: string): string;
  /** The field with its value, as part of a sentence: "due Friday". */
  describe(value: string, today: string): string;
  /** The same on a chip, where there is less room. */
  describeBriefly?(value: string, today: string): string;
  /** The values that fit what has been typed. */
  choices(typed: string, today: string): Choice<string>[];
  prompt: ValuePrompt;
  /** For the toast and for undo. `subject` is the action's text, or how many there are. */
  describeChange(subject: string, value: string | null, today: string): string;
  /** Shown after the action's text in its row. */
  renderMark?(value: string): ReactNode;
}

const INTERVAL_UNITS: Record<string, string> = { d: 'day', w: 'week', m: 'month', y: 'year' };
const COMMON_INTERVALS = ['1d', '1w', '2w', '1m', '1y', '+1w', '+1m', '+1y'];

function describeInterval(interval: string): string {
  const count = Number.parseInt(interval, 10);
  const unit = INTERVAL_UNITS[interval.slice(-1)] ?? '';
  return `every ${count === 1 ? unit : pluralize(count, unit)}${interval.startsWith('+') ? ' from its due date' : ''}`;
}

function getIntervalChoices(typed: string): Choice<string>[] {
  const toChoice = (value: string) => ({
    value,
    title: capitalize(describeInterval(value)),
    detail: value.startsWith('+') ? undefined : 'Counted from when it is done',
    icon: Repeat,
  });
  const exact = FIELDS.rec.read(
    typed.trim().replace(/^(?:every )?(\+?\d+) ?(day|week|month|year)s?$/i, (_, count, unit) => count + unit[0]),
  );
  if (exact) return (exact.startsWith('+') ? [exact] : [exact, `+${exact}`]).map(toChoice);
  return fuzzyFilter(typed.replace(/^dai?(?=ly$)/i, 'day').replace(/ly$/i, ''), COMMON_INTERVALS.map(toChoice));
}

const PRIORITIES = [
  { value: 'high', title: 'High', icon: ChevronsUp, tone: 'tone-danger' },
  { value: 'medium', title: 'Medium', icon: ChevronUp, tone: 'tone-attention' },
  { value: 'low', title: 'Low', icon: ChevronsDown, tone: 'tone-muted' },
];

const dayControl = (verb: string, label: string) => ({
  format: formatFullDay,
  describe: (day: string, today: string) => `${verb} ${formatFullDay(day, today)}`,
  describeBriefly: (day: string, today: string) => `${verb} ${formatDayInSentence(day, today)}`,
  choices: getDayChoices,
  prompt: { ...DAY_PROMPT, label },
});

export const FIELD_CONTROLS: Record<InputFieldKey, FieldControl> = {
  due: {
    ...dayControl('due', 'Due date'),
    describeChange: (subject, day, today) =>
      day ? `Made ${subject} due ${formatFullDay(day, today)}` : `Removed the due date of ${subject}`,
  },
  defer: {
    ...dayControl('starts', 'Defer until'),
    describeChange: (subject, day, today) =>
      day ? `Deferred ${subject} until ${formatFullDay(day, today)}` : `Removed the start date of ${subject}`,
  },
  priority: {
    format: capitalize,
    describe: (priority) => `${priority} priority`,
    choices: (typed) => fuzzyFilter(typed, PRIORITIES),
    prompt: { label: 'Priority', emptyText: FIELDS.priority.input.hint, none: { title: 'No priority', icon: X } },
    describeChange: (subject, priority) =>
      priority ? `Gave ${subject} ${priority} priority` : `Removed the priority of ${subject}`,
    renderMark(priority) {
      const found = PRIORITIES.find(({ value }) => value === priority);
      return found && <found.icon size={14} className={found.tone} role="img" aria-label={`${found.title} priority`} />;
    },
  },
  rec: {
    format: (interval) => capitalize(describeInterval(interval)),
    describe: (interval) => `repeats ${describeInterval(interval)}`,
    choices: getIntervalChoices,
    prompt: { label: 'Repeat', emptyText: FIELDS.rec.input.hint, none: { title: 'No repeat', icon: X } },
    describeChange: (subject, interval) =>
      interval ? `Made ${subject} repeat ${describeInterval(interval)}` : `Ended the repeat of ${subject}`,
    renderMark: () => <Repeat size={12} className="tone-muted" role="img" aria-label="Repeats" />,
  },
};
