import { Hourglass } from 'lucide-react';
import { links } from '../../shared/links.ts';
import type { Action } from '../../shared/vault/action.ts';
import { ActionList } from '../actions/ActionList.tsx';
import { useActions, useProjectTitles } from '../actions/use-actions.ts';
import { Group } from '../ui/List.tsx';
import { Empty, Unanswered } from '../ui/Notice.tsx';
import { Column, Screen } from '../ui/Screen.tsx';

// An undated wait goes last.
const longestFirst = (a: Action, b: Action) => (a.date ?? '9999').localeCompare(b.date ?? '9999');

export function WaitingScreen() {
  const answer = useActions('waiting');
  const projects = useProjectTitles();
  const waiting = answer.data?.toSorted(longestFirst) ?? [];
  const groups = [
    { title: 'On people', actions: waiting.filter(({ run }) => !run) },
    { title: 'With agents', actions: waiting.filter(({ run }) => run) },
  ].filter(({ actions }) => actions.length > 0);

  return (
    <Screen title="Waiting">
      <Column link={links.waiting()}>
        {!answer.data && <Unanswered {...answer} />}
        {answer.data?.length === 0 && <Empty icon={Hourglass} text="You are not waiting on anyone." />}
        {groups.map(({ title, actions }) => (
          <Group key={title} title={title} count={actions.length}>
            <ActionList actions={actions} projects={projects} first={15} />
          </Group>
        ))}
      </Column>
    </Screen>
  );
}
