// The places that the palette can navigate to.

import { Activity, AtSign, Circle, FileText, Folder, Workflow } from 'lucide-react';
import { useMemo } from 'react';
import { links } from '../../../shared/links.ts';
import { runTitle } from '../../../shared/run/title.ts';
import { useOperation } from '../../data/query/use-operation.ts';
import { useLatestRuns } from '../../data/runs.ts';
import { findProject } from '../../data/vault/lookups.ts';
import { useVault } from '../../data/vault/use-vault.ts';
import type { Choice } from '../../ui/overlays/Chooser.tsx';
import { createPersistedStore } from '../../ui/state/persisted-store.ts';

const MAX_VISITS = 30;

/** The links that were last visited, the latest first. */
export const useVisits = createPersistedStore<{ visits: string[] }>('visits', { visits: [] });

export const recordVisit = (link: string) =>
  useVisits.setState(({ visits }) => ({ visits: [...new Set([link, ...visits])].slice(0, MAX_VISITS) }));

/** Each choice's value is its link. */
export function useDestinations(): Record<'projects' | 'contexts' | 'others', Choice<string>[]> {
  const vault = useVault();
  const runs = useLatestRuns();
  const workflows = useOperation('list_workflows', {}).data?.workflows;
  const briefs = useOperation('list_briefs', {}).data?.briefs;

  return useMemo(
    () => ({
      projects: vault.projects.map(({ title, filename, area, folder }) => ({
        value: links.project(filename),
        title,
        detail: folder === 'active' ? area : `${area}, ${folder}`,
        icon: Folder,
      })),
      contexts: vault.contexts.map((name) => ({
        value: links.actions(name),
        title: name.slice(1),
        detail: 'Context',
        icon: AtSign,
      })),
      others: [
        ...vault.actions.map(({ id, text, project }) => ({
          value: links.action(id),
          title: text,
          detail: findProject(vault, project)?.title,
          icon: Circle,
        })),
        ...(runs ?? []).map((run) => ({
          value: links.run(run.runId),
          title: runTitle(run),
          detail: `Run, ${run.status}`,
          icon: Activity,
        })),
        ...(workflows ?? []).map(({ name }) => ({
          value: links.workflows(name),
          title: name,
          detail: 'Workflow',
          icon: Workflow,
        })),
        ...(briefs ?? []).map(({ path, title, date }) => ({
          value: links.brief(path),
          title,
          detail: `Brief, ${date}`,
          icon: FileText,
        })),
      ],
    }),
    [vault, runs, workflows, briefs],
  );
}
