// What each step of the review shows. The projects have a file of their own.

import { Bot, Hourglass, ListChecks, Sparkles, Target } from 'lucide-react';
import { type ComponentType, type ReactNode, useMemo } from 'react';
import { sectionsOf } from '../actions/grouping.tsx';
import { useQuery } from '../api/queries.ts';
import { BriefBody } from '../briefs/BriefBody.tsx';
import { InboxRows } from '../inbox/InboxScreen.tsx';
import { byArea } from '../projects/by-area.ts';
import { NO_GOALS } from '../projects/ProjectsScreen.tsx';
import { isLive } from '../runs/progress.ts';
import { ThingRows } from '../things/ThingRows.tsx';
import { runItem } from '../things/things.ts';
import { useToday } from '../ui/dates.ts';
import { withoutTitle } from '../ui/Markdown.tsx';
import { Empty, Unanswered } from '../ui/Notice.tsx';
import { Column } from '../ui/Screen.tsx';
import { byTitle } from '../vault/lookups.ts';
import { useVault } from '../vault/mirror.ts';
import { WaitingRows } from '../waiting/WaitingScreen.tsx';
import type { StepName } from './progress.ts';

interface StepProps {
  link: string;
  above: ReactNode;
}

const filled = <One extends { items: readonly unknown[] }>(sections: One[]) =>
  sections.filter(({ items }) => items.length > 0);

const Waiting = (props: StepProps) => (
  <WaitingRows {...props} empty={<Empty icon={Hourglass} text="You are waiting on nobody." />} />
);

function ActionLists(props: StepProps) {
  const vault = useVault();
  const today = useToday();
  const sections = useMemo(() => {
    const actions = vault.actions.filter(({ state }) => state === 'next' || state === 'deferred');
    return sectionsOf(actions, { by: 'context', vault, today, lists: vault.contexts });
  }, [vault, today]);
  const empty = sections.length === 0 && <Empty icon={ListChecks} text="There are no action lists yet." />;
  return <ThingRows label="Actions" sections={sections} said="context" below={empty} {...props} />;
}

function AgentWork(props: StepProps) {
  const day = useQuery('get_today', {});
  const branches = useQuery('list_worktrees', {}, { on: ['runs'] });
  const stuck = day.data?.needsYou.filter((run) => !isLive(run)) ?? [];
  const worktrees = (branches.data?.worktrees ?? [])
    .filter(({ status }) => status === 'completed' || status === 'cancelled')
    .map((one) => ({ ...one, kind: 'worktree', key: one.branch + one.checkout }) as const);
  const isSpent = ({ unmerged }: (typeof worktrees)[number]) => unmerged?.commits === 0 && unmerged.files === 0;
  const sections = filled([
    { key: 'failed', title: 'Failed and interrupted runs', items: stuck.map(runItem) },
    { key: 'unmerged', title: 'Unmerged branches', items: worktrees.filter((one) => !isSpent(one)) },
    { key: 'old', title: 'Old worktrees, with nothing to merge', items: worktrees.filter(isSpent) },
  ]);
  const unanswered = [day, branches].find(({ data }) => !data);
  const below = unanswered ? (
    <Unanswered {...unanswered} />
  ) : (
    sections.length === 0 && <Empty icon={Bot} text="No agent has left anything behind." />
  );
  return <ThingRows label="Agent work" sections={sections} below={below} {...props} />;
}

function Someday(props: StepProps) {
  const { actions, projects } = useVault();
  const sections = useMemo(
    () =>
      filled([
        { key: 'actions', title: 'Actions', items: actions.filter(({ state }) => state === 'incubating') },
        {
          key: 'projects',
          title: 'Projects in the incubator',
          items: byTitle(projects).filter(({ folder }) => folder === 'incubator'),
        },
      ]),
    [actions, projects],
  );
  const empty = sections.length === 0 && <Empty icon={Sparkles} text="Nothing is set aside for some day." />;
  return <ThingRows label="Someday" sections={sections} said="context" below={empty} {...props} />;
}

function Goals(props: StepProps) {
  const vault = useVault();
  const empty = vault.goals.length === 0 && <Empty icon={Target} text={NO_GOALS} />;
  return <ThingRows label="Goals" sections={byArea(vault.goals, vault)} below={empty} {...props} />;
}

function Brief({ link, above }: StepProps) {
  const answer = useQuery('get_brief', { kind: 'weekly' });
  return (
    <Column link={link}>
      {above}
      {answer.data ? <BriefBody text={withoutTitle(answer.data.markdown)} /> : <Unanswered {...answer} />}
    </Column>
  );
}

interface StepView {
  title: string;
  question: string;
  pane: ComponentType<StepProps>;
  /** The files that Mark reviewed dates. */
  lists?(contexts: string[]): string[];
}

export const STEP_VIEWS: Record<Exclude<StepName, 'projects'>, StepView> = {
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
