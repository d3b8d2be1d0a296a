// What briefs are worked out from. They ask the vault what any client could, so the two never disagree.
import { localDay } from '../../shared/days.ts';
import { messageOf, TarmacError } from '../../shared/errors.ts';
import { pluralize } from '../../shared/format-text.ts';
import type { DoneAction } from '../../shared/operations/briefs.ts';
import type { Ask, InputOf } from '../../shared/operations/index.ts';
import type { RunStatus, RunSummary } from '../../shared/run/view.ts';
import type { Project } from '../../shared/vault/project.ts';
import type { Clock } from '../platform/system/clock.ts';
import type { Home } from '../platform/system/home.ts';
import type { Runs } from '../runs/index.ts';
import type { Vault } from '../vault/index.ts';
import type { ConfiguredStore } from '../workflows/store/index.ts';
import { readFiledReports } from './reports.ts';

export interface BriefSources {
  home: Home;
  vault: Vault;
  /** To tell whether there is any run to show, since `runs` loads the engine. */
  store: Pick<ConfiguredStore['store'], 'list'>;
  runs(): Promise<Runs>;
  clock: Clock;
  ask: Ask;
}

export async function listProjects(sources: BriefSources, input: InputOf<'list_projects'>): Promise<Project[]> {
  return (await sources.ask('list_projects', { ...input, group_by: 'flat' })).groups.flatMap(
    ({ projects }) => projects,
  );
}

/** Newest first. With `since`, only those that came to their status on or after that day. */
export async function listRunsByStatus(
  sources: BriefSources,
  statuses: RunStatus[],
  since?: string,
): Promise<RunSummary[]> {
  // One that is stored as running may turn out to have been interrupted.
  const firstHeads = await ignoreUnknown(sources.store.list({ statuses: [...statuses, 'running'], limit: 1 }));
  if (!firstHeads?.length) return [];
  const runs = await sources.runs();
  const changedSince = since === undefined ? undefined : new Date(`${since}T00:00`);
  return (await ignoreUnknown(runs.listSummaries({ statuses, changedSince }))) ?? [];
}

/** A brief still has the vault's sections while the store is away, and says what it lacks. */
export async function describeRunsProblem({ ask }: BriefSources): Promise<string | undefined> {
  const { problem } = await ask('check_store', {});
  return problem
    ? `${problem.kind === 'missing' ? 'Earlier runs' : 'Runs'} are left out. ${problem.message.replace(/\.?$/, '.')} \`tarmac doctor\` says what to do.`
    : undefined;
}

/** Names a list that cannot be read, so that its missing actions are not taken for nothing being due. */
export async function describeVaultProblem({ vault }: BriefSources): Promise<string | undefined> {
  const [first, ...others] = await vault.listReadErrors();
  const more = others.length > 0 ? ` ${pluralize(others.length, 'more file')} cannot be read either.` : '';
  return first && `Some actions are left out, since ${first}.${more}`;
}

/** Undefined if the file that was asked about is one that `describeVaultProblem` tells of. */
export const ignoreUnreadable = <Found>(sources: BriefSources, lookUp: Promise<Found>): Promise<Found | undefined> =>
  lookUp.catch(async (error) =>
    (await sources.vault.listReadErrors()).includes(messageOf(error)) ? undefined : Promise.reject(error),
  );

/** Undefined where there is no such thing: a run may be another machine's, cleaned up, or in a store that is away. */
export const ignoreUnknown = <Found>(lookUp: Promise<Found>): Promise<Found | undefined> =>
  lookUp.catch((error) => {
    if (error instanceof TarmacError && (error.code === 'not_found' || error.code === 'unavailable')) return undefined;
    throw error;
  });

type DoneFilter = Pick<InputOf<'list_completed_actions'>, 'since' | 'filter_project'>;
type Done = Omit<DoneAction, 'projectTitle'>;

/** Returns a lookup of who finished each hand-off, and where its report is. A run may be cleaned up, or another machine's. */
async function loadHandOffOutcomes({ runs: loadRuns, vault }: BriefSources, ids: string[]) {
  const runs = ids.length > 0 && (await loadRuns());
  const found = runs && (await ignoreUnknown(runs.listSummaries({ ids })));
  const stored = new Map((found || []).map((run) => [run.runId, run]));
  const filed = ids.every((id) => stored.get(id)?.report) ? undefined : (await readFiledReports(vault)).byRun;
  return (runId: string) => {
    const [run, report] = [stored.get(runId), filed?.get(runId)];
    return {
      byAgent: (run?.status ?? report?.fields.status ?? 'completed') === 'completed',
      report: run?.report ?? report?.path ?? null,
    };
  };
}

/** The newest `limit` of them, and how many there are in all. */
export async function listLatestDone(sources: BriefSources, filter: DoneFilter, limit: number) {
  const today = localDay(sources.clock.now());
  const lookUp = sources.vault.completedActions({ ...filter, limit });
  const { actions = [], total = 0 } = (await ignoreUnreadable(sources, lookUp)) ?? {};
  const handOff = await loadHandOffOutcomes(
    sources,
    actions.flatMap(({ run }) => run ?? []),
  );
  const done = actions.map(
    (action): Done => ({
      ...action,
      // A line ticked in a list with no date counts as today's, as a sweep would have it.
      completed: action.completed ?? (action.file_path === 'completed.md' ? '' : today),
      ...(action.run ? handOff(action.run) : { byAgent: false, report: null }),
    }),
  );
  return { done, total };
}

/** Newest first. */
export const listDoneActions = async (sources: BriefSources, filter: DoneFilter): Promise<Done[]> =>
  (await listLatestDone(sources, filter, Number.MAX_SAFE_INTEGER)).done;
