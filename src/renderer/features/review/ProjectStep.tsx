import { useState } from 'react';
import { isDay } from '../../../shared/days.ts';
import { links } from '../../../shared/links.ts';
import type { ProjectItem } from '../../data/vault/items.ts';
import { getProjectActions, isProjectStalled } from '../../data/vault/lookups.ts';
import { useVault } from '../../data/vault/use-vault.ts';
import { Group } from '../../ui/layout/List.tsx';
import { formatFullDay, useToday } from '../../ui/time/dates.ts';
import { ProjectHeading } from '../projects/ProjectHeading.tsx';
import { ProjectNotes, ProjectRows } from '../projects/ProjectRows.tsx';
import { sortNewestFirst, Timeline, toAddedEvent, useTimelineEvents } from '../projects/Timeline.tsx';

function Changes({ project }: { project: ProjectItem }) {
  const today = useToday();
  const added = getProjectActions(useVault(), project.filename).map(toAddedEvent);
  const past = useTimelineEvents(project.filename);
  const since = project.last_reviewed && isDay(project.last_reviewed) ? project.last_reviewed : '';
  const events = sortNewestFirst([...(past ?? []), ...added]).filter(({ day }) => day >= since);
  return (
    <Group title={since ? `Since its review on ${formatFullDay(since, today)}` : 'So far'}>
      {past && events.length === 0 ? (
        <p className="row tone-muted">Nothing was added, done or run.</p>
      ) : (
        <Timeline events={events} initialCount={5} />
      )}
    </Group>
  );
}

/** One project, which can be edited as on its own page. */
export function ProjectStep({ project, link, position }: { project: ProjectItem; link: string; position: string }) {
  const [wasStalled] = useState(isProjectStalled(useVault(), project));
  const title = (
    <div>
      <p className="meta count">{position}</p>
      <h2 className="page-title">
        <a href={links.project(project.filename)}>{project.title}</a>
      </h2>
    </div>
  );
  const above = <ProjectHeading project={project} title={title} />;
  const below = (
    <>
      <Changes project={project} />
      <ProjectNotes project={project} />
    </>
  );
  return <ProjectRows project={project} link={link} adding={wasStalled} above={above} below={below} />;
}
