import type { ReactNode } from 'react';
import type { ProjectItem } from '../../data/vault/items.ts';
import { ProjectChips } from '../project-item/ProjectChips.tsx';

import './projects.css';

interface ProjectHeadingProps {
  project: ProjectItem;
  title: ReactNode;
  tabs?: ReactNode;
}

export const ProjectHeading = ({ project, title, tabs }: ProjectHeadingProps) => (
  <div className="projects-heading">
    {title}
    <ProjectChips project={project} />
    {tabs}
  </div>
);
