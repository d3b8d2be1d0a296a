import path from 'node:path';
import type { VaultConfig } from '../config.ts';
import type { FrontMatter } from '../format/front-matter.ts';
import type { IsProject } from '../format/words.ts';
import { Lists } from './lists.ts';
import { Pacer } from './pacer.ts';
import { ProjectHeads } from './project-heads.ts';
import { Projects } from './projects.ts';
import { FolderNode } from './tree.ts';

export const GOALS_FOLDER = '30k-goals';
export const BRIEFS_FOLDER = 'briefs';

/** The index of one execution-system folder. It lasts from call to call. */
export class Catalog {
  readonly pacer = new Pacer();
  readonly lists: Lists;
  readonly projects: Projects;
  readonly savedHeads: ProjectHeads;
  readonly goals: Record<'active' | 'incubator', FolderNode<FrontMatter>>;

  /** Without a `stateFolder` it keeps nothing for later processes. */
  constructor(
    readonly dir: string,
    stateFolder?: string,
  ) {
    this.savedHeads = new ProjectHeads(this.pacer, stateFolder && path.join(stateFolder, 'project-heads.json'));
    this.lists = new Lists(dir, this.pacer);
    this.projects = new Projects(dir, this.pacer, this.savedHeads);
    const goals = (folder: string) => new FolderNode<FrontMatter>(path.join(dir, GOALS_FOLDER, folder), this.pacer);
    this.goals = { active: goals('active'), incubator: goals('incubator') };
  }
}

/** The vault as one call sees it. */
export interface View extends Omit<Catalog, 'dir'> {
  config: VaultConfig;
  today: string;
  isProject: IsProject;
}

export function viewOf(
  { pacer, savedHeads, lists, projects, goals }: Catalog,
  config: VaultConfig,
  today: string,
): View {
  let filenames: Set<string> | undefined;
  const isProject = (filename: string) => {
    filenames ??= projects.filenames();
    return filenames.has(filename);
  };
  return { pacer, savedHeads, lists, projects, goals, config, today, isProject };
}
