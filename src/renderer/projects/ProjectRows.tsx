import { type ReactNode, useMemo } from 'react';
import { groupBy } from '../../shared/collections.ts';
import { AddLine } from '../actions/AddLine.tsx';
import { useQuery } from '../api/queries.ts';
import { ThingRows } from '../things/ThingRows.tsx';
import { FileButton } from '../ui/CopyButton.tsx';
import { useToday } from '../ui/dates.ts';
import { Group } from '../ui/List.tsx';
import { Markdown, withoutTitle } from '../ui/Markdown.tsx';
import { Problem } from '../ui/Notice.tsx';
import type { ProjectItem } from '../vault/items.ts';
import { actionsOf, isOpen, isStalled, stateOn } from '../vault/lookups.ts';
import { useVault } from '../vault/mirror.ts';

const LATER = { waiting: 'Waiting', deferred: 'Deferred', incubating: 'Someday', inbox: 'In the inbox' } as const;

export function Notes({ project }: { project: ProjectItem }) {
  const { data, error } = useQuery('get_notes', { filename: project.filename });
  const notes = withoutTitle(data?.body ?? '');
  if (error) return <Problem message={error.message} />;
  const tools = (
    <>
      <span className="meta">Edit them in the project’s file</span>
      <FileButton path={project.path} />
    </>
  );
  return (
    data && (
      <Group title="Notes" tools={tools}>
        {notes && <Markdown text={notes} />}
      </Group>
    )
  );
}

interface ProjectRowsProps {
  project: ProjectItem;
  link: string;
  /** The Add line takes the focus. */
  adding?: boolean;
  above: ReactNode;
  below: ReactNode;
}

/** A project's open actions, between whatever else is shown of it. */
export function ProjectRows({ project, adding, ...rest }: ProjectRowsProps) {
  const vault = useVault();
  const today = useToday();
  const sections = useMemo(() => {
    const { filename, title } = project;
    const byState = groupBy(actionsOf(vault, filename), (action) => stateOn(today, action));
    const placeholder = isStalled(vault, project) ? 'What’s next?' : undefined;
    const footer = isOpen(project)
      ? () => <AddLine to={title} project={filename} placeholder={placeholder} focused={adding} />
      : undefined;
    const later = (Object.keys(LATER) as (keyof typeof LATER)[]).map((key) => ({
      key,
      title: LATER[key],
      items: byState.get(key) ?? [],
    }));
    const next = { key: 'next', title: 'Next actions', items: byState.get('next') ?? [], footer };
    return [next, ...later].filter((section) => section.items.length > 0 || (section === next && footer));
  }, [vault, project, today, adding]);
  return <ThingRows label="Actions" sections={sections} said="project" {...rest} />;
}
