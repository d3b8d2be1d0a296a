import { useState } from 'react';
import { isDay } from '../../shared/days.ts';
import { links } from '../../shared/links.ts';
import { ProjectChips } from '../projects/ProjectChips.tsx';
import { Notes, ProjectRows } from '../projects/ProjectRows.tsx';
import { addedMoment, newestFirst, Timeline, useMoments } from '../projects/Timeline.tsx';
import { dayInFull, useToday } from '../ui/dates.ts';
import { Group } from '../ui/List.tsx';
import type { ProjectItem } from '../vault/items.ts';
import { actionsOf, isStalled } from '../vault/lookups.ts';
import { useVault } from '../vault/mirror.ts';

function Changes({ project }: { project: ProjectItem }) {
  const today = useToday();
  const added = actionsOf(useVault(), project.filename).map(addedMoment);
  const past = useMoments(project.filename);
  const since = project.last_reviewed && isDay(project.last_reviewed) ? project.last_reviewed : '';
  const moments = newestFirst([...(past ?? []), ...added]).filter(({ day }) => day >= since);
  return (
    <Group title={since ? `Since its review on ${dayInFull(since, today)}` : 'So far'}>
      {past && moments.length === 0 ? (
        <p className="row tone-muted">Nothing was added, done or run.</p>
      ) : (
        <Timeline moments={moments} first={5} />
      )}
    </Group>
  );
}

/** One project, which can be edited as on its own page. */
export function ProjectStep({ project, link, position }: { project: ProjectItem; link: string; position: string }) {
  const [wasStalled] = useState(isStalled(useVault(), project));
  const above = (
    <div className="project-heading">
      <div>
        <p className="meta count">{position}</p>
        <h2 className="page-title">
          <a href={links.project(project.filename)}>{project.title}</a>
        </h2>
      </div>
      <ProjectChips project={project} />
    </div>
  );
  const below = (
    <>
      <Changes project={project} />
      <Notes project={project} />
    </>
  );
  return <ProjectRows project={project} link={link} adding={wasStalled} above={above} below={below} />;
}
