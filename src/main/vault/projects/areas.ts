import type { ProjectName } from '../../../shared/vault/project.ts';
import type { ProjectFile } from '../catalog/projects.ts';
import type { View } from '../catalog/view.ts';
import { fold } from '../format/text.ts';

/** The config's name for the project's area folder, else the project's own `area`, else the folder's name. */
export function areaOf({ config: { areas } }: View, project: ProjectFile): string {
  const { areaFolder } = project;
  const area =
    areas.find(({ kebab }) => kebab === areaFolder) ?? areas.find(({ kebab }) => fold(kebab) === fold(areaFolder));
  return area?.name ?? project.field('area') ?? areaFolder;
}

/** A test for `filter_area`. An absent or blank one lets every name pass. */
export function areaFilter(wanted = ''): (name: string) => boolean {
  const folded = fold(wanted.trim());
  return (name) => !folded || fold(name) === folded;
}

/** As searches and audits name a project: with its own `area` field, right or wrong. */
export const nameOf = (project: ProjectFile): ProjectName => ({
  title: project.title,
  folder: project.folder,
  area: project.field('area') ?? '',
  filename: project.filename,
});
