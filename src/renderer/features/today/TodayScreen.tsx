import { ChevronRight, Sun } from 'lucide-react';
import { useMemo } from 'react';
import { pluralize } from '../../../shared/format-text.ts';
import { links } from '../../../shared/links.ts';
import { useOperation } from '../../data/query/use-operation.ts';
import { type ActionItem, type EditStep, type ProjectItem, targetProject, targetRow } from '../../data/vault/items.ts';
import { useVault } from '../../data/vault/use-vault.ts';
import { runHandler } from '../../ui/commands/bindings.ts';
import { Button } from '../../ui/controls/Button.tsx';
import { Empty, LoadingOrError, Problem } from '../../ui/feedback/Notice.tsx';
import { Screen } from '../../ui/layout/Screen.tsx';
import type { Section } from '../../ui/rows/lines.ts';
import type { RouteProps } from '../../ui/state/location.ts';
import { usePreferences } from '../../ui/state/preferences.ts';
import { useSessionState } from '../../ui/state/session.ts';
import { formatFullDay, useToday } from '../../ui/time/dates.ts';
import { CaptureButton } from '../capture/CaptureButton.tsx';
import { ItemRows } from '../item-list/ItemRows.tsx';
import { type ListItem, toRunItem } from '../item-list/list-item.ts';
import { editVault } from '../vault/edit.ts';
import { askDay } from '../vault/prompts.ts';
import { buildTodaySections, summarizeAgenda } from './agenda.ts';

async function reschedule(late: (ActionItem | ProjectItem)[], today: string): Promise<void> {
  const what = pluralize(late.length, 'late item');
  const due = await askDay('Reschedule to', what, true);
  if (due === undefined) return;
  const steps = late.map(
    (item): EditStep =>
      item.kind === 'action'
        ? { do: 'update', ...targetRow(item), due }
        : { do: 'update_project', ...targetProject(item), due },
  );
  await editVault(
    due ? `Rescheduled ${what} to ${formatFullDay(due, today)}` : `Removed the due date of ${what}`,
    steps,
  );
}

export function TodayScreen({ link }: RouteProps) {
  const vault = useVault();
  const today = useToday();
  // The actions come from the page's own copy, so that an edit shows at once.
  const answer = useOperation('get_today', {}, { revision: today });
  const [showsDone, setShowsDone] = useSessionState('done today', false);
  const context = usePreferences(({ lastContext }) => lastContext);
  const agenda = useMemo(() => buildTodaySections(vault, today, context), [vault, today, context]);
  const { data } = answer;
  const isLoaded = Boolean(data ?? answer.error);

  const sections = useMemo((): Section<ListItem>[] => {
    if (!isLoaded) return [];
    const { due, late, back, followUp, offered } = agenda;
    const done = (data?.done ?? [])
      .filter(({ completed }) => completed === today)
      .map((item) => ({ ...item, kind: 'done', key: item.id }) as const);
    const rescheduleAll = late.length > 0 && (
      <Button variant="quiet" className="small" onClick={() => runHandler(() => reschedule(late, today))}>
        Reschedule all
      </Button>
    );
    const doneToggle = (
      <button type="button" className="fold" aria-expanded={showsDone} onClick={() => setShowsDone(!showsDone)}>
        <ChevronRight className="fold-arrow" />
        Done today
      </button>
    );
    const all: Section<ListItem>[] = [
      { key: 'needs', title: 'Needs you', items: data?.needsYou.map(toRunItem) ?? [] },
      { key: 'due', title: 'Due', items: due, tools: rescheduleAll },
      { key: 'back', title: 'Back today', items: back },
      { key: 'follow', title: 'Follow up', items: followUp },
      { key: 'running', title: 'Running', items: data?.running.map(toRunItem) ?? [] },
      { key: 'offered', title: `Next in ${offered[0]?.context}`, items: offered, count: 0 },
      { key: 'done', title: doneToggle, items: showsDone ? done : [], count: done.length },
    ];
    return all.filter(({ items, count }) => items.length > 0 || count);
  }, [isLoaded, agenda, data, today, showsDone, setShowsDone]);

  const above = (
    <div className="page-head">
      <h2 className="page-title">{formatFullDay(today, today, 'long')}</h2>
      <p className="tone-muted">
        {isLoaded && summarizeAgenda(agenda, data)}{' '}
        <a className="link" href={links.briefNow('daily')}>
          Daily brief
        </a>
      </p>
      {answer.error && <Problem message={answer.error.message} advice="Runs and what was done today are left out." />}
      {data?.vaultProblem && <Problem message={data.vaultProblem} />}
    </div>
  );
  const below = isLoaded ? (
    sections.length === 0 && <Empty icon={Sun} text="Press C to capture what is on your mind." />
  ) : (
    <LoadingOrError {...answer} />
  );

  return (
    <Screen title="Today" tools={<CaptureButton />}>
      <ItemRows label="Today" link={link} sections={sections} above={above} below={below} />
    </Screen>
  );
}
