import { ChevronRight, Sun } from 'lucide-react';
import { useMemo } from 'react';
import { pluralize } from '../../shared/format-text.ts';
import { links } from '../../shared/links.ts';
import { useQuery } from '../api/queries.ts';
import { CaptureButton } from '../capture/CaptureButton.tsx';
import { carryOut } from '../commands/bindings.ts';
import { ThingRows } from '../things/ThingRows.tsx';
import { runItem, type Thing } from '../things/things.ts';
import { Button } from '../ui/Button.tsx';
import { dayInFull, useToday } from '../ui/dates.ts';
import type { RouteProps } from '../ui/location.ts';
import { Empty, Problem, Unanswered } from '../ui/Notice.tsx';
import { usePreferences } from '../ui/preferences.ts';
import { useRemembered } from '../ui/remembered.ts';
import type { Section } from '../ui/rows/lines.ts';
import { Screen } from '../ui/Screen.tsx';
import { edit } from '../vault/edit.ts';
import { type ActionItem, about, type Intent, type ProjectItem } from '../vault/items.ts';
import { useVault } from '../vault/mirror.ts';
import { askDay } from '../vault/questions.ts';
import { agendaOf, summaryOf } from './agenda.ts';

async function reschedule(late: (ActionItem | ProjectItem)[], today: string): Promise<void> {
  const what = pluralize(late.length, 'late item');
  const due = await askDay('Reschedule to', what, true);
  if (due === undefined) return;
  const steps = late.map(
    (one): Intent =>
      one.kind === 'action'
        ? { do: 'update', ...about(one), due }
        : { do: 'update_project', filename: one.filename, due },
  );
  await edit(due ? `Rescheduled ${what} to ${dayInFull(due, today)}` : `Removed the due date of ${what}`, steps);
}

export function TodayScreen({ link }: RouteProps) {
  const vault = useVault();
  const today = useToday();
  // The actions come from the page's own copy, so that an edit shows at once.
  const answer = useQuery('get_today', {}, { revision: today });
  const [showsDone, setShowsDone] = useRemembered('done today', false);
  const context = usePreferences(({ lastContext }) => lastContext);
  const agenda = useMemo(() => agendaOf(vault, today, context), [vault, today, context]);
  const { data } = answer;
  const known = Boolean(data ?? answer.error);

  const sections = useMemo((): Section<Thing>[] => {
    if (!known) return [];
    const { due, late, back, followUp, offered } = agenda;
    const done = (data?.done ?? [])
      .filter(({ completed }) => completed === today)
      .map((one) => ({ ...one, kind: 'done', key: one.id }) as const);
    const rescheduleAll = late.length > 0 && (
      <Button look="quiet" className="small" onClick={() => carryOut(() => reschedule(late, today))}>
        Reschedule all
      </Button>
    );
    const fold = (
      <button type="button" className="fold" aria-expanded={showsDone} onClick={() => setShowsDone(!showsDone)}>
        <ChevronRight className="fold-arrow" />
        Done today
      </button>
    );
    const all: Section<Thing>[] = [
      { key: 'needs', title: 'Needs you', items: data?.needsYou.map(runItem) ?? [] },
      { key: 'due', title: 'Due', items: due, tools: rescheduleAll },
      { key: 'back', title: 'Back today', items: back },
      { key: 'follow', title: 'Follow up', items: followUp },
      { key: 'running', title: 'Running', items: data?.running.map(runItem) ?? [] },
      { key: 'offered', title: `Next in ${offered[0]?.context}`, items: offered, count: 0 },
      { key: 'done', title: fold, items: showsDone ? done : [], count: done.length },
    ];
    return all.filter(({ items, count }) => items.length > 0 || count);
  }, [known, agenda, data, today, showsDone, setShowsDone]);

  const above = (
    <div className="page-head">
      <h2 className="page-title">{dayInFull(today, today, 'long')}</h2>
      <p className="tone-muted">
        {known && summaryOf(agenda, data)}{' '}
        <a className="link" href={links.briefNow('daily')}>
          Daily brief
        </a>
      </p>
      {answer.error && <Problem message={answer.error.message} advice="Runs and what was done today are left out." />}
      {data?.vaultProblem && <Problem message={data.vaultProblem} />}
    </div>
  );
  const below = known ? (
    sections.length === 0 && <Empty icon={Sun} text="Press C to capture what is on your mind." />
  ) : (
    <Unanswered {...answer} />
  );

  return (
    <Screen title="Today" tools={<CaptureButton />}>
      <ThingRows label="Today" link={link} sections={sections} above={above} below={below} />
    </Screen>
  );
}
