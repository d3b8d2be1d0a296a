import { FolderX } from 'lucide-react';
import { links } from '../../shared/links.ts';
import { useCommands } from '../commands/bindings.ts';
import { DocsTab } from '../docs/DocsTab.tsx';
import { Button } from '../ui/Button.tsx';
import { Group } from '../ui/List.tsx';
import { go, type RouteProps } from '../ui/location.ts';
import { commandItems, MenuButton } from '../ui/Menu.tsx';
import { Empty } from '../ui/Notice.tsx';
import { Column, Screen } from '../ui/Screen.tsx';
import { Tabs } from '../ui/Tabs.tsx';
import type { ProjectItem } from '../vault/items.ts';
import { projectNamed } from '../vault/lookups.ts';
import { useVault } from '../vault/mirror.ts';
import { fileCommands, moveCommands } from './edits.ts';
import { ProjectChips } from './ProjectChips.tsx';
import { Notes, ProjectRows } from './ProjectRows.tsx';
import { Timeline, useMoments } from './Timeline.tsx';

const PARENT = { title: 'Projects', link: links.projects() };

function History({ filename }: { filename: string }) {
  const moments = useMoments(filename) ?? [];
  return (
    moments.length > 0 && (
      <Group title="Timeline">
        <Timeline moments={moments} first={10} />
      </Group>
    )
  );
}

/** Drawn before the rows, so that a selected row's own Open file and Copy link come first. */
function Tools({ project }: { project: ProjectItem }) {
  const handlers = { ...fileCommands(project), ...moveCommands(project) };
  useCommands(handlers);
  return (
    <>
      <MenuButton items={() => commandItems(handlers)} />
      <Button look="primary" command="projectBrief" onClick={() => go(links.briefNow('project', project.filename))}>
        Project brief
      </Button>
    </>
  );
}

/** After the filename comes `docs` for that tab, or `next` to start in the Add line. */
export function ProjectScreen({ link, parts: [filename = '', tab] }: RouteProps) {
  const project = projectNamed(useVault(), filename);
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
    <div className="project-heading">
      <h2 className="page-title">{project.title}</h2>
      <ProjectChips project={project} />
      {repo && <Tabs label="Project" tabs={tabs} current={tab === 'docs' ? docs : overview} />}
    </div>
  );
  const below = (
    <>
      <Notes project={project} />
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
