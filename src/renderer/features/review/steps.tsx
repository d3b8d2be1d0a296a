// What each step of the review shows. The projects have a file of their own.

import { Bot, Hourglass, ListChecks, Sparkles, Target } from 'lucide-react';
import { type ComponentType, type ReactNode, useMemo } from 'react';
import { useOperation } from '../../data/query/use-operation.ts';
import { sortByTitle } from '../../data/vault/lookups.ts';
import { useVault } from '../../data/vault/use-vault.ts';
import { Empty, LoadingOrError } from '../../ui/feedback/Notice.tsx';
import { Column } from '../../ui/layout/Screen.tsx';
import { stripTitle } from '../../ui/text/SafeMarkdown.tsx';
import { useToday } from '../../ui/time/dates.ts';
import { groupActions } from '../actions/grouping.tsx';
import { BriefBody } from '../briefs/BriefBody.tsx';
import { InboxRows } from '../inbox/InboxScreen.tsx';
import { ItemRows } from '../item-list/ItemRows.tsx';
import { toRunItem } from '../item-list/list-item.ts';
import { groupByArea } from '../projects/by-area.ts';
import { NO_GOALS } from '../projects/ProjectsScreen.tsx';
import { isLive } from '../run-status/progress.ts';
import { WaitingRows } from '../waiting/WaitingScreen.tsx';
import type { ReviewStepName } from './progress.ts';

interface StepProps {
  link: string;
  above: ReactNode;
}

const dropEmptySections = <One extends { items: readonly unknown[] }>(sections: One[]) =>
  sections.filter(({ items }) => items.length > 0);

const Waiting = (props: StepProps) => (
  <WaitingRows {...props} empty={<Empty icon={Hourglass} text="You are waiting on nobody." />} />
);

function ActionLists(props: StepProps) {
  const vault = useVault();
  const today = useToday();
  const sections = useMemo(() => {
    const actions = vault.actions.filter(({ state }) => state === 'next' || state === 'deferred');
    return groupActions(actions, { by: 'context', vault, today, lists: vault.contexts });
  }, [vault, today]);
  const empty = sections.length === 0 && <Empty icon={ListChecks} text="There are no action lists yet." />;
  return <ItemRows label="Actions" sections={sections} groupedBy="context" below={empty} {...props} />;
}

function AgentWork(props: StepProps) {
  const day = useOperation('get_today', {});
  const branches = useOperation('list_worktrees', {});
  const stuck = day.data?.needsYou.filter((run) => !isLive(run)) ?? [];
  const worktrees = (branches.data?.worktrees ?? [])
    .filter(({ status }) => status === 'completed' || status === 'cancelled')
    .map((worktree) => ({ ...worktree, kind: 'worktree', key: worktree.branch + worktree.checkout }) as const);
  const hasNothingToMerge = ({ unmerged }: (typeof worktrees)[number]) =>
    unmerged?.commits === 0 && unmerged.files === 0;
  const sections = dropEmptySections([
    { key: 'failed', title: 'Failed and interrupted runs', items: stuck.map(toRunItem) },
    {
      key: 'unmerged',
      title: 'Unmerged branches',
      items: worktrees.filter((worktree) => !hasNothingToMerge(worktree)),
    },
    { key: 'old', title: 'Old worktrees, with nothing to merge', items: worktrees.filter(hasNothingToMerge) },
  ]);
  const pending = [day, branches].find(({ data }) => !data);
  const below = pending ? (
    <LoadingOrError {...pending} />
  ) : (
    sections.length === 0 && <Empty icon={Bot} text="No agent has left anything behind." />
  );
  return <ItemRows label="Agent work" sections={sections} below={below} {...props} />;
}

function Someday(props: StepProps) {
  const { actions, projects } = useVault();
  const sections = useMemo(
    () =>
      dropEmptySections([
        { key: 'actions', title: 'Actions', items: actions.filter(({ state }) => state === 'incubating') },
        {
          key: 'projects',
          title: 'Projects in the incubator',
          items: sortByTitle(projects).filter(({ folder }) => folder === 'incubator'),
        },
      ]),
    [actions, projects],
  );
  const empty = sections.length === 0 && <Empty icon={Sparkles} text="Nothing is set aside for some day." />;
  return <ItemRows label="Someday" sections={sections} groupedBy="context" below={empty} {...props} />;
}

function Goals(props: StepProps) {
  const vault = useVault();
  const empty = vault.goals.length === 0 && <Empty icon={Target} text={NO_GOALS} />;
  return <ItemRows label="Goals" sections={groupByArea(vault.goals, vault)} below={empty} {...props} />;
}

function Brief({ link, above }: StepProps) {
  const answer = useOperation('get_brief', { kind: 'weekly' });
  return (
    <Column link={link}>
      {above}
      {answer.data ? <BriefBody text={stripTitle(answer.data.markdown)} /> : <LoadingOrError {...answer} />}
    </Column>
  );
}

interface StepView {
  title: string;
  question: string;
  pane: ComponentType<StepProps>;
  /** The lists whose review date Mark reviewed sets. */
  lists?(contexts: string[]): string[];
}

export const STEP_VIEWS: Record<Exclude<ReviewStepName, 'projects'>, StepView> = {
  inbox: { title: 'Empty the inbox', question: 'What is each of these, and where does it belong?', pane: InboxRows },
  waiting: {
    title: 'Go through what you wait for',
    question: 'What has arrived, and who needs a nudge?',
    pane: Waiting,
    lists: () => ['@waiting'],
  },
  actions: {
    title: 'Read your action lists',
    question: 'What is done, and what no longer matters?',
    pane: ActionLists,
    lists: (contexts) => [...contexts, '@deferred'],
  },
  agents: { title: 'Tidy up after the agents', question: 'Open each to retry, merge or discard it.', pane: AgentWork },
  someday: {
    title: 'Look over Someday',
    question: 'Has the time come for any of these?',
    pane: Someday,
    lists: () => ['@incubating'],
  },
  goals: { title: 'Step back to your goals', question: 'Does each have a project that moves it on?', pane: Goals },
  brief: { title: 'Your week', question: 'Finishing saves this brief in the vault.', pane: Brief },
};
