import { type ReactNode, useMemo } from 'react';
import { groupBy } from '../../../shared/collections.ts';
import { getShownState, isOpenProject } from '../../../shared/vault/rules.ts';
import { useOperation } from '../../data/query/use-operation.ts';
import type { ProjectItem } from '../../data/vault/items.ts';
import { getProjectActions, isProjectStalled } from '../../data/vault/lookups.ts';
import { useVault } from '../../data/vault/use-vault.ts';
import { Problem } from '../../ui/feedback/Notice.tsx';
import { Group } from '../../ui/layout/List.tsx';
import { stripTitle } from '../../ui/text/SafeMarkdown.tsx';
import { useToday } from '../../ui/time/dates.ts';
import { AddLine } from '../action-item/AddLine.tsx';
import { FileButton } from '../files/FileButtons.tsx';
import { Markdown } from '../files/Markdown.tsx';
import { ItemRows } from '../item-list/ItemRows.tsx';

const OTHER_SECTIONS = {
  waiting: 'Waiting',
  deferred: 'Deferred',
  incubating: 'Someday',
  inbox: 'In the inbox',
} as const;

export function ProjectNotes({ project }: { project: ProjectItem }) {
  const { data, error } = useOperation('get_notes', { filename: project.filename });
  const notes = stripTitle(data?.body ?? '');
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
    const byState = groupBy(getProjectActions(vault, filename), (action) => getShownState(action, today));
    const placeholder = isProjectStalled(vault, project) ? 'What’s next?' : undefined;
    const footer = isOpenProject(project)
      ? () => <AddLine to={title} project={filename} placeholder={placeholder} focused={adding} />
      : undefined;
    const later = (Object.keys(OTHER_SECTIONS) as (keyof typeof OTHER_SECTIONS)[]).map((key) => ({
      key,
      title: OTHER_SECTIONS[key],
      items: byState.get(key) ?? [],
    }));
    const next = { key: 'next', title: 'Next actions', items: byState.get('next') ?? [], footer };
    return [next, ...later].filter((section) => section.items.length > 0 || (section === next && footer));
  }, [vault, project, today, adding]);
  return <ItemRows label="Actions" sections={sections} groupedBy="project" {...rest} />;
}
