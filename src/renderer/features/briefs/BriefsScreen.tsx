import { FileText } from 'lucide-react';
import type { ReactNode } from 'react';
import { addDays } from '../../../shared/days.ts';
import { links } from '../../../shared/links.ts';
import type { BriefKind, BriefRequest } from '../../../shared/operations/briefs.ts';
import type { OutputOf } from '../../../shared/operations/index.ts';
import { useOperation } from '../../data/query/use-operation.ts';
import { findProject } from '../../data/vault/lookups.ts';
import { useVault } from '../../data/vault/use-vault.ts';
import { Empty, LoadingOrError } from '../../ui/feedback/Notice.tsx';
import { Picker } from '../../ui/layout/Picker.tsx';
import { Column, Screen } from '../../ui/layout/Screen.tsx';
import { type RouteProps, useRedirect } from '../../ui/state/location.ts';
import { useSessionState } from '../../ui/state/session.ts';
import { formatDay, useToday } from '../../ui/time/dates.ts';
import { isState, Status } from '../run-status/Status.tsx';
import { BriefArticle } from './BriefArticle.tsx';
import { BriefTools, NewBriefButton } from './BriefTools.tsx';

const KINDS: Record<BriefKind, string> = {
  daily: 'Daily brief',
  weekly: 'Weekly brief',
  project: 'Project brief',
  run: 'Run report',
};
const FROM_THE_VAULT = 'your vault and runs, with no agent';

const ProjectLink = ({ filename }: { filename: string }) => (
  <a className="link" href={links.project(filename)}>
    {findProject(useVault(), filename)?.title ?? filename}
  </a>
);

/** The request that would write this same file now, if any would. */
function getRegenerateRequest({ kind, date, fields }: OutputOf<'read_brief'>, today: string): BriefRequest | undefined {
  const monday = addDays(today, -((new Date(today).getUTCDay() + 6) % 7));
  if (kind === 'run') return fields.run ? { kind, run_id: fields.run } : undefined;
  if (kind === 'project') return fields.project ? { kind, project: fields.project } : undefined;
  return date >= (kind === 'daily' ? today : monday) && date <= today ? { kind } : undefined;
}

function buildByline({ kind, date, fields }: OutputOf<'read_brief'>, today: string): Record<string, ReactNode> {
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
    [KINDS[kind]]: formatDay(date, today),
    Status: status && (isState(status) ? <Status state={status} /> : status),
    Project: project && <ProjectLink filename={project} />,
    From: origin || (fields.checksum && FROM_THE_VAULT),
  };
}

/** With `now` and a kind, it shows that brief as it would be written at this moment. */
export function BriefsScreen({ link, parts: [first, kindNow, project] }: RouteProps) {
  const today = useToday();
  const [kindFilter, setKindFilter] = useSessionState('briefs kind', '');
  const listing = useOperation('list_briefs', {});
  const briefs = listing.data?.briefs ?? [];
  const items = briefs
    .filter(({ kind }) => !kindFilter || kind === kindFilter)
    .map(({ path, title, kind, date }) => ({
      link: links.brief(path),
      title,
      detail: `${KINDS[kind]} · ${formatDay(date, today)}`,
    }));
  const path = briefs.find((brief) => links.brief(brief.path) === link)?.path;
  const isListed = listing.data && !listing.isStale;
  const isNoneChosen = first === undefined;
  useRedirect(isListed && isNoneChosen ? items[0]?.link : undefined);

  const liveRequest = first === 'now' ? { kind: kindNow as BriefKind, project } : undefined;
  const liveBrief = useOperation('get_brief', liveRequest ?? { kind: 'daily' }, { skip: !liveRequest });
  const savedBrief = useOperation('read_brief', { path: path ?? '' }, { skip: !path });
  const [draft, saved] = [liveBrief.data, savedBrief.data];

  function renderContent(): ReactNode {
    if (saved) {
      const report = saved.kind === 'run' ? { project: saved.fields.project } : undefined;
      return (
        <BriefArticle title={saved.title} byline={buildByline(saved, today)} markdown={saved.body} report={report} />
      );
    }
    if (liveRequest && draft) {
      const byline = {
        [KINDS[liveRequest.kind]]: 'As of now',
        Project: project && <ProjectLink filename={project} />,
        From: FROM_THE_VAULT,
      };
      return <BriefArticle title={draft.title} byline={byline} markdown={draft.markdown} />;
    }
    if (liveRequest || path || !isListed)
      return <LoadingOrError {...(liveRequest ? liveBrief : path ? savedBrief : listing)} />;
    if (!isNoneChosen) return <Empty icon={FileText} text="This brief is no longer in the vault." />;
    return (
      <Empty
        icon={FileText}
        text={kindFilter ? 'No brief of this kind is saved.' : 'Saved briefs and the reports of runs are kept here.'}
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
          value={kindFilter}
          onChange={({ target }) => {
            setKindFilter(target.value);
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
      <NewBriefButton />
      {saved && (
        <BriefTools key={link} markdown={saved.body} path={saved.path} request={getRegenerateRequest(saved, today)} />
      )}
      {draft && <BriefTools key={link} markdown={draft.markdown} request={liveRequest} />}
    </>
  );
  return (
    <Screen title="Briefs" tools={tools}>
      {items.length > 0 && <Picker label="Saved briefs" items={items} current={link} />}
      <Column link={link}>{renderContent()}</Column>
    </Screen>
  );
}
