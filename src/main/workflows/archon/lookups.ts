// The library's way to find workflows, commands and scripts, in the places that the command line uses.
import path from 'node:path';
import { type Home, openHome } from '../../platform/system/home.ts';
import { findEnclosingRepository } from '../engine/workspace/working-folder.ts';
import type { WorkflowDefinition } from '../format/definition/schema.ts';
import { listScripts, readCommand, type Script } from '../format/loading/commands-and-scripts.ts';
import { discoverLinked } from '../format/loading/includes.ts';
import {
  getCommandFolders,
  getScriptFolders,
  getSettingsFiles,
  type SearchScope,
  type WorkflowSource,
} from '../format/loading/search-paths.ts';
import { readWorkflowSettings } from '../format/loading/settings.ts';

export interface WorkflowConfig {
  /** Where artifacts, logs and the user's own workflows are. By default `$TARMAC_HOME`, else `~/.tarmac`. */
  home?: string;
  /** The environment of nodes and agents. By default this process's. */
  env?: Record<string, string | undefined>;
}

export interface DiscoveredWorkflows {
  workflows: {
    workflow: WorkflowDefinition;
    source: WorkflowSource;
    file: string;
    packageFolder?: string;
    warnings: string[];
  }[];
  errors: { file: string; error: string }[];
}

export const openConfiguredHome = ({ home, env = process.env }: WorkflowConfig = {}): Home =>
  openHome(home ? { ...env, TARMAC_HOME: home } : env);

const getSearchScope = (cwd: string, config?: WorkflowConfig): SearchScope => ({
  home: openConfiguredHome(config),
  project: findEnclosingRepository(path.resolve(cwd)) ?? path.resolve(cwd),
});

export function discoverWorkflows(cwd: string, config?: WorkflowConfig): DiscoveredWorkflows {
  const { named, invalid } = discoverLinked(getSearchScope(cwd, config));
  return {
    workflows: named.flatMap(({ workflow, source, file, packageFolder, warnings }) =>
      workflow ? { workflow, source, file, packageFolder, warnings } : [],
    ),
    errors: invalid.map(({ file, errors }) => ({ file, error: errors.join('\n') })),
  };
}

export const discoverScripts = (cwd: string, config?: WorkflowConfig): Map<string, Script> =>
  listScripts(getScriptFolders(getSearchScope(cwd, config)));

/** Throws if the command is missing or empty. */
export function loadCommandPrompt(name: string, cwd: string, config?: WorkflowConfig): string {
  const scope = getSearchScope(cwd, config);
  return readCommand(name, getCommandFolders(scope, readWorkflowSettings(getSettingsFiles(scope))));
}
