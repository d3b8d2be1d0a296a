// What the palette can lead to.

import { Activity, AtSign, Circle, FileText, Folder, Workflow } from 'lucide-react';
import { useMemo } from 'react';
import { links } from '../../shared/links.ts';
import { runTitle } from '../../shared/run/title.ts';
import { useQuery } from '../api/queries.ts';
import { useLatestRuns } from '../runs/use-latest-runs.ts';
import { stored } from '../ui/stored.ts';
import { projectNamed } from '../vault/lookups.ts';
import { useVault } from '../vault/mirror.ts';
import type { Choice } from './Chooser.tsx';

const MOST_VISITS = 30;

/** The links that were last visited, the latest first. */
export const useVisits = stored<{ visits: string[] }>('visits', { visits: [] });

export const noteVisit = (link: string) =>
  useVisits.setState(({ visits }) => ({ visits: [...new Set([link, ...visits])].slice(0, MOST_VISITS) }));

/** Each choice's value is its link. */
export function useDestinations(): Record<'projects' | 'contexts' | 'others', Choice<string>[]> {
  const vault = useVault();
  const runs = useLatestRuns();
  const workflows = useQuery('list_workflows', {}, { on: [] }).data?.workflows;
  const briefs = useQuery('list_briefs', {}).data?.briefs;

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
          detail: projectNamed(vault, project)?.title,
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
