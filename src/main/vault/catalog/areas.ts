import type { ProjectName } from '../../../shared/vault/project.ts';
import { foldCase } from '../../../shared/vault/text.ts';
import type { ProjectFile } from './project-index.ts';
import type { VaultView } from './view.ts';

/** The config's name for the project's area folder, else the project's own `area`, else the folder's name. */
export function getAreaName({ config: { areas } }: VaultView, project: ProjectFile): string {
  const { areaFolder } = project;
  const area =
    areas.find(({ kebab }) => kebab === areaFolder) ??
    areas.find(({ kebab }) => foldCase(kebab) === foldCase(areaFolder));
  return area?.name ?? project.field('area') ?? areaFolder;
}

/** A test for `filter_area`. An absent or blank one lets every name pass. */
export function areaFilter(wanted = ''): (name: string) => boolean {
  const folded = foldCase(wanted.trim());
  return (name) => !folded || foldCase(name) === folded;
}

/** As searches and audits name a project: with its own `area` field, right or wrong. */
export const toProjectName = (project: ProjectFile): ProjectName => ({
  title: project.title,
  folder: project.folder,
  area: project.field('area') ?? '',
  filename: project.filename,
});
