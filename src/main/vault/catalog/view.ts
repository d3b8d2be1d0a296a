import path from 'node:path';
import type { LineContext } from '../../../shared/vault/lists.ts';
import type { VaultConfig } from '../config/config.ts';
import type { FrontMatter } from '../format/front-matter.ts';
import type { IndexedListFile } from './list-index.ts';
import { ListIndex } from './list-index.ts';
import { ProjectHeadCache } from './project-head-cache.ts';
import { ProjectIndex } from './project-index.ts';
import { SlicedRunner } from './sliced-runner.ts';
import { FolderNode } from './tree.ts';

export const GOALS_FOLDER = '30k-goals';
export const BRIEFS_FOLDER = 'briefs';

/** The index of one execution-system folder. It lasts from call to call. */
export class VaultIndex {
  readonly runner = new SlicedRunner();
  readonly lists: ListIndex;
  readonly projects: ProjectIndex;
  readonly headCache: ProjectHeadCache;
  readonly goals: Record<'active' | 'incubator', FolderNode<FrontMatter>>;

  /** Without a `stateFolder` it keeps nothing for later processes. */
  constructor(
    readonly dir: string,
    stateFolder?: string,
  ) {
    this.headCache = new ProjectHeadCache(this.runner, stateFolder && path.join(stateFolder, 'project-heads.json'));
    this.lists = new ListIndex(dir, this.runner);
    this.projects = new ProjectIndex(dir, this.runner, this.headCache);
    const goals = (folder: string) => new FolderNode<FrontMatter>(path.join(dir, GOALS_FOLDER, folder), this.runner);
    this.goals = { active: goals('active'), incubator: goals('incubator') };
  }
}

/** The vault as one call sees it. */
export interface VaultView extends Omit<VaultIndex, 'dir'>, LineContext<IndexedListFile> {
  config: VaultConfig;
}

export function createView(
  { runner, headCache, lists, projects, goals }: VaultIndex,
  config: VaultConfig,
  today: string,
): VaultView {
  let filenames: Set<string> | undefined;
  const isProject = (filename: string) => {
    filenames ??= projects.filenames();
    return filenames.has(filename);
  };
  return {
    runner,
    headCache,
    lists,
    projects,
    goals,
    config,
    today,
    isProject,
    findList: (name) => lists.findByName(name),
  };
}
