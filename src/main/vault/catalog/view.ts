import path from 'node:path';
import type { VaultConfig } from '../config.ts';
import type { FrontMatter } from '../format/front-matter.ts';
import type { IsProject } from '../format/words.ts';
import { Lists } from './lists.ts';
import { Projects } from './projects.ts';
import { FolderNode } from './tree.ts';

export const GOALS_FOLDER = '30k-goals';
export const BRIEFS_FOLDER = 'briefs';

/** The index of one execution-system folder. It lasts from call to call. */
export class Catalog {
  readonly lists: Lists;
  readonly projects: Projects;
  readonly goals: Record<'active' | 'incubator', FolderNode<FrontMatter>>;

  constructor(readonly dir: string) {
    this.lists = new Lists(dir);
    this.projects = new Projects(dir);
    const goals = (folder: string) => new FolderNode<FrontMatter>(path.join(dir, GOALS_FOLDER, folder));
    this.goals = { active: goals('active'), incubator: goals('incubator') };
  }
}

/** The vault as one call sees it. */
export interface View extends Omit<Catalog, 'dir'> {
  config: VaultConfig;
  today: string;
  isProject: IsProject;
}

export function viewOf({ lists, projects, goals }: Catalog, config: VaultConfig, today: string): View {
  let filenames: Set<string> | undefined;
  const isProject = (filename: string) => {
    filenames ??= projects.filenames();
    return filenames.has(filename);
  };
  return { lists, projects, goals, config, today, isProject };
}
