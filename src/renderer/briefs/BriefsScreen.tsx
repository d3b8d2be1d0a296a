import { FileText } from 'lucide-react';
import { links } from '../../shared/links.ts';
import type { BriefKind } from '../../shared/operations/briefs.ts';
import { useQuery } from '../api/queries.ts';
import { CopyButton } from '../ui/CopyButton.tsx';
import { dayInWords, useToday } from '../ui/dates.ts';
import { Facts } from '../ui/Facts.tsx';
import { useRedirect } from '../ui/location.ts';
import { Markdown, withoutTitle } from '../ui/Markdown.tsx';
import { Empty, Unanswered } from '../ui/Notice.tsx';
import { Picker } from '../ui/Picker.tsx';
import { Column, Screen } from '../ui/Screen.tsx';
import { isState, Status } from '../ui/Status.tsx';

const KINDS: Record<BriefKind, string> = {
  daily: 'Daily brief',
  weekly: 'Weekly brief',
  project: 'Project brief',
  run: 'Run report',
};

const ProjectLink = ({ filename }: { filename: string }) => (
  <a className="link" href={links.project(filename)}>
    {useQuery('get_project', { title: filename }).data?.title ?? filename}
  </a>
);

function Reading({ path }: { path: string }) {
  const answer = useQuery('read_brief', { path });
  const today = useToday();
  if (!answer.data) return <Unanswered {...answer} />;
  const { title, kind, date, fields, body } = answer.data;
  const run = fields.run && (
    <a className="link" href={links.run(fields.run)}>
      {fields.workflow ?? 'Open'}
    </a>
  );
  const project = fields.project && <ProjectLink filename={fields.project} />;
  const status = fields.status && (isState(fields.status) ? <Status state={fields.status} /> : fields.status);
  return (
    <>
      <div>
        <h2 className="page-title">{title}</h2>
        <Facts facts={{ [KINDS[kind]]: dayInWords(date, today), Run: run, Status: status, Project: project }} />
      </div>
      <Markdown text={withoutTitle(body)} />
    </>
  );
}

export function BriefsScreen({ link }: { link: string }) {
  const answer = useQuery('list_briefs', {});
  const today = useToday();
  const briefs = answer.data?.briefs ?? [];
  const picks = briefs.map(({ path, title, kind, date }) => ({
    link: links.brief(path),
    title,
    detail: `${KINDS[kind]} · ${dayInWords(date, today)}`,
  }));
  const chosen = briefs.find(({ path }) => links.brief(path) === link);
  const known = answer.data && !answer.stale;
  const unchosen = link === links.briefs();
  useRedirect(known && unchosen ? picks[0]?.link : undefined);

  return (
    <Screen title="Briefs" tools={chosen && <CopyButton label="Copy path" text={chosen.path} />}>
      {picks.length > 0 && <Picker label="Saved briefs" picks={picks} current={link} />}
      <Column link={link}>
        {chosen && <Reading path={chosen.path} />}
        {!chosen && !known && <Unanswered {...answer} />}
        {!chosen && known && !unchosen && <Empty icon={FileText} text="This brief is no longer in the vault." />}
        {known && unchosen && picks.length === 0 && (
          <Empty icon={FileText} text="Hand off an action, and its report is filed here." />
        )}
      </Column>
    </Screen>
  );
}
