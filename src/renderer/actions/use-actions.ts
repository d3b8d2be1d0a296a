import { useMemo } from 'react';
import type { ActionGroups } from '../../shared/operations/vault/action-queries.ts';
import type { Action, ListState } from '../../shared/vault/action.ts';
import { type Answer, useQuery } from '../api/queries.ts';

/** Project titles by filename, which is what an action's tag holds. */
export type ProjectTitles = ReadonlyMap<string, string>;

export function useActions(state: ListState): Answer<Action[]> {
  const { data, error } = useQuery('list_actions', { group_by: 'flat', include_states: [state] });
  return { data: data && ((data as ActionGroups).groups[0]?.actions ?? []), error };
}

export function useProjectTitles(): ProjectTitles {
  const { data } = useQuery('list_projects', { folder: 'all', group_by: 'flat' });
  return useMemo(() => new Map(data?.groups[0]?.projects.map(({ filename, title }) => [filename, title])), [data]);
}
