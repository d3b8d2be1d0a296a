import { FolderX } from 'lucide-react';
import { links } from '../../../shared/links.ts';
import type { ProjectItem } from '../../data/vault/items.ts';
import { findProject } from '../../data/vault/lookups.ts';
import { useVault } from '../../data/vault/use-vault.ts';
import { useCommands } from '../../ui/commands/bindings.ts';
import { Button } from '../../ui/controls/Button.tsx';
import { Tabs } from '../../ui/controls/Tabs.tsx';
import { Empty } from '../../ui/feedback/Notice.tsx';
import { Group } from '../../ui/layout/List.tsx';
import { Column, Screen } from '../../ui/layout/Screen.tsx';
import { CommandMenuButton } from '../../ui/overlays/Menu.tsx';
import { navigate, type RouteProps } from '../../ui/state/location.ts';
import { DocsTab } from '../docs/DocsTab.tsx';
import { getFileCommands, getMoveCommands } from '../project-item/commands.ts';
import { ProjectHeading } from './ProjectHeading.tsx';
import { ProjectNotes, ProjectRows } from './ProjectRows.tsx';
import { Timeline, useTimelineEvents } from './Timeline.tsx';

const PARENT = { title: 'Projects', link: links.projects() };

function History({ filename }: { filename: string }) {
  const events = useTimelineEvents(filename) ?? [];
  return (
    events.length > 0 && (
      <Group title="Timeline">
        <Timeline events={events} initialCount={10} />
      </Group>
    )
  );
}

/** Rendered before the rows, so that a selected row's Open file and Copy link override the project's. */
function Tools({ project }: { project: ProjectItem }) {
  const handlers = { ...getFileCommands(project), ...getMoveCommands(project) };
  useCommands(handlers);
  return (
    <>
      <CommandMenuButton handlers={handlers} />
      <Button
        variant="primary"
        command="projectBrief"
        onClick={() => navigate(links.briefNow('project', project.filename))}
      >
        Project brief
      </Button>
    </>
  );
}

/** After the filename comes `docs` for that tab, or `next` to start in the Add line. */
export function ProjectScreen({ link, parts: [filename = '', tab] }: RouteProps) {
  const project = findProject(useVault(), filename);
  if (!project) {
    return (
      <Screen title={filename} parent={PARENT}>
        <Empty icon={FolderX} text="There is no project with this filename. It may have been renamed or deleted.">
          <a className="button" href={PARENT.link}>
            Show all projects
          </a>
        </Empty>
      </Screen>
    );
  }

  const { repo } = project;
  const [overview, docs] = [links.project(filename), links.project(filename, 'docs')];
  const tabs = [
    { label: 'Overview', link: overview },
    { label: 'Docs', link: docs },
  ];
  const heading = (
    <ProjectHeading
      project={project}
      title={<h2 className="page-title">{project.title}</h2>}
      tabs={repo && <Tabs label="Project" tabs={tabs} current={tab === 'docs' ? docs : overview} />}
    />
  );
  const below = (
    <>
      <ProjectNotes project={project} />
      <History filename={filename} />
    </>
  );

  return (
    <Screen title={project.title} parent={PARENT} tools={<Tools project={project} />}>
      {tab === 'docs' && repo ? (
        <Column link={link}>
          {heading}
          <DocsTab project={{ title: project.title, filename, repo }} />
        </Column>
      ) : (
        <ProjectRows project={project} link={link} adding={tab === 'next'} above={heading} below={below} />
      )}
    </Screen>
  );
}
