import { FileText } from 'lucide-react';
import type { ReactNode } from 'react';
import { addDays } from '../../shared/days.ts';
import { links } from '../../shared/links.ts';
import type { BriefKind, BriefRequest } from '../../shared/operations/briefs.ts';
import type { OutputOf } from '../../shared/operations/index.ts';
import { useQuery } from '../api/queries.ts';
import { dayInWords, useToday } from '../ui/dates.ts';
import { type RouteProps, useRedirect } from '../ui/location.ts';
import { Empty, Unanswered } from '../ui/Notice.tsx';
import { Picker } from '../ui/Picker.tsx';
import { useRemembered } from '../ui/remembered.ts';
import { Column, Screen } from '../ui/Screen.tsx';
import { isState, Status } from '../ui/Status.tsx';
import { projectNamed } from '../vault/lookups.ts';
import { useVault } from '../vault/mirror.ts';
import { BriefTools, NewBrief } from './BriefTools.tsx';
import { Reading } from './Reading.tsx';

const KINDS: Record<BriefKind, string> = {
  daily: 'Daily brief',
  weekly: 'Weekly brief',
  project: 'Project brief',
  run: 'Run report',
};
const FROM_THE_VAULT = 'your vault and runs, with no agent';

const ProjectLink = ({ filename }: { filename: string }) => (
  <a className="link" href={links.project(filename)}>
    {projectNamed(useVault(), filename)?.title ?? filename}
  </a>
);

/** The request that would write this same file now, if any would. */
function requestFor({ kind, date, fields }: OutputOf<'read_brief'>, today: string): BriefRequest | undefined {
  const monday = addDays(today, -((new Date(today).getUTCDay() + 6) % 7));
  if (kind === 'run') return fields.run ? { kind, run_id: fields.run } : undefined;
  if (kind === 'project') return fields.project ? { kind, project: fields.project } : undefined;
  return date >= (kind === 'daily' ? today : monday) && date <= today ? { kind } : undefined;
}

function bylineOf({ kind, date, fields }: OutputOf<'read_brief'>, today: string): Record<string, ReactNode> {
  const { run, workflow = 'a run', status, project } = fields;
  const origin = run && (
    <span>
      <a className="link" href={links.run(run)}>
        {workflow}
      </a>
      , quoting what its agents and scripts wrote
    </span>
  );
  return {
    [KINDS[kind]]: dayInWords(date, today),
    Status: status && (isState(status) ? <Status state={status} /> : status),
    Project: project && <ProjectLink filename={project} />,
    From: origin || (fields.checksum && FROM_THE_VAULT),
  };
}

/** With `now` and a kind, it shows that brief as it would be written at this moment. */
export function BriefsScreen({ link, parts: [first, kindNow, project] }: RouteProps) {
  const today = useToday();
  const [only, setOnly] = useRemembered('briefs kind', '');
  const listing = useQuery('list_briefs', {});
  const briefs = listing.data?.briefs ?? [];
  const picks = briefs
    .filter(({ kind }) => !only || kind === only)
    .map(({ path, title, kind, date }) => ({
      link: links.brief(path),
      title,
      detail: `${KINDS[kind]} · ${dayInWords(date, today)}`,
    }));
  const path = briefs.find((one) => links.brief(one.path) === link)?.path;
  const known = listing.data && !listing.stale;
  const unchosen = first === undefined;
  useRedirect(known && unchosen ? picks[0]?.link : undefined);

  const now = first === 'now' ? { kind: kindNow as BriefKind, project } : undefined;
  const drafted = useQuery('get_brief', now ?? { kind: 'daily' }, { skip: !now });
  const read = useQuery('read_brief', { path: path ?? '' }, { skip: !path });
  const [draft, saved] = [drafted.data?.markdown, read.data];

  function content(): ReactNode {
    if (saved) {
      const report = saved.kind === 'run' ? { project: saved.fields.project } : undefined;
      return <Reading title={saved.title} byline={bylineOf(saved, today)} markdown={saved.body} report={report} />;
    }
    if (now && draft) {
      const title = draft.match(/^# (.*)/)?.[1]?.replace(/\\(.)/g, '$1') ?? '';
      const byline = {
        [KINDS[now.kind]]: 'As of now',
        Project: project && <ProjectLink filename={project} />,
        From: FROM_THE_VAULT,
      };
      return <Reading title={title} byline={byline} markdown={draft} />;
    }
    if (now || path || !known) return <Unanswered {...(now ? drafted : path ? read : listing)} />;
    if (!unchosen) return <Empty icon={FileText} text="This brief is no longer in the vault." />;
    return (
      <Empty
        icon={FileText}
        text={only ? 'No brief of this kind is saved.' : 'Saved briefs and the reports of runs are kept here.'}
      >
        <a className="button" href={links.briefNow('daily')}>
          Read today’s brief
        </a>
      </Empty>
    );
  }

  const tools = (
    <>
      {briefs.length > 0 && (
        <select
          className="input"
          aria-label="Kind of brief"
          value={only}
          onChange={({ target }) => {
            setOnly(target.value);
            location.replace(links.briefs());
          }}
        >
          <option value="">All kinds</option>
          {Object.entries(KINDS).map(([kind, name]) => (
            <option key={kind} value={kind}>
              {name}s
            </option>
          ))}
        </select>
      )}
      <NewBrief />
      {saved && <BriefTools key={link} markdown={saved.body} path={saved.path} request={requestFor(saved, today)} />}
      {draft && <BriefTools key={link} markdown={draft} request={now} />}
    </>
  );
  return (
    <Screen title="Briefs" tools={tools}>
      {picks.length > 0 && <Picker label="Saved briefs" picks={picks} current={link} />}
      <Column link={link}>{content()}</Column>
    </Screen>
  );
}
