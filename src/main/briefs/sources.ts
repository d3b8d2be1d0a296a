// What briefs are worked out from. They ask the vault what any client could, so the two never disagree.
import { localDay } from '../../shared/days.ts';
import { messageOf, TarmacError } from '../../shared/errors.ts';
import type { DoneEntry } from '../../shared/operations/briefs.ts';
import type { Ask, InputOf } from '../../shared/operations/index.ts';
import type { RunStatus, RunSummary } from '../../shared/run/view.ts';
import type { Project } from '../../shared/vault/project.ts';
import { counted } from '../../shared/words.ts';
import type { Clock } from '../platform/clock.ts';
import { lazy } from '../platform/lazy.ts';
import type { Runs } from '../runs/index.ts';
import type { Vault, VaultDocument } from '../vault/index.ts';

export interface Sources {
  vault: Vault;
  runs: Runs;
  clock: Clock;
  ask: Ask;
}

export const REPORTS_FOLDER = 'briefs/runs';

/** Sorts by a date, the earliest first and those without one last. */
export const earliestFirst = <Item>(items: Item[], dayOf: (item: Item) => string | null): Item[] =>
  items.sort((a, b) => {
    const [first, second] = [dayOf(a) ?? '~', dayOf(b) ?? '~'];
    return first < second ? -1 : Number(first > second);
  });

export async function projectsIn(sources: Sources, input: InputOf<'list_projects'>): Promise<Project[]> {
  return (await sources.ask('list_projects', { ...input, group_by: 'flat' })).groups.flatMap(
    ({ projects }) => projects,
  );
}

/** Newest first. With `since`, only those that came to their status on or after that day. */
export async function runsThatAre({ runs }: Sources, statuses: RunStatus[], since = ''): Promise<RunSummary[]> {
  const heads = ((await unlessUnknown(runs.engine.list({ statuses }))) ?? []).filter(
    ({ statusAt }) => localDay(new Date(statusAt)) >= since,
  );
  const found = await Promise.all(heads.map(({ id }) => unlessUnknown(runs.summary(id))));
  return found.filter((run) => run !== undefined);
}

/** A brief still has the vault's sections while the store is away, and says what it lacks. */
export async function runsProblem({ ask }: Sources): Promise<string | undefined> {
  const { problem } = await ask('check_store', {});
  return problem
    ? `Runs are left out. ${problem.message.replace(/\.?$/, '.')} \`tarmac doctor\` says what to do.`
    : undefined;
}

/** The same for a list that cannot be read, whose silence must not pass for nothing being due. */
export async function vaultProblem({ vault }: Sources): Promise<string | undefined> {
  const [first, ...others] = await vault.illegibleLists();
  const more = others.length > 0 ? ` ${counted(others.length, 'more file')} cannot be read either.` : '';
  return first && `Some actions are left out, since ${first}.${more}`;
}

/** Undefined if the file that was asked about is one that `vaultProblem` tells of. */
export const unlessIllegible = <Found>(sources: Sources, lookUp: Promise<Found>): Promise<Found | undefined> =>
  lookUp.catch(async (error) =>
    (await sources.vault.illegibleLists()).includes(messageOf(error)) ? undefined : Promise.reject(error),
  );

/** Undefined where there is no such thing: a run may be another machine's, cleaned up, or in a store that is away. */
export const unlessUnknown = <Found>(lookUp: Promise<Found>): Promise<Found | undefined> =>
  lookUp.catch((error) => {
    if (error instanceof TarmacError && (error.code === 'not_found' || error.code === 'unavailable')) return undefined;
    throw error;
  });

/** Newest first. */
export async function doneActions(
  sources: Sources,
  filter: Pick<InputOf<'list_completed_actions'>, 'since' | 'filter_project'>,
): Promise<Omit<DoneEntry, 'projectTitle'>[]> {
  const today = localDay(sources.clock.now());
  const asked = sources.ask('list_completed_actions', { ...filter, limit: Number.MAX_SAFE_INTEGER });
  const actions = (await unlessIllegible(sources, asked))?.actions ?? [];
  const filed = lazy(() => sources.vault.documents.list(REPORTS_FOLDER).then(byRun));

  async function handOff(runId: string) {
    const run = await unlessUnknown(sources.runs.summary(runId));
    if (run?.report) return { byAgent: run.status === 'completed', report: run.report };
    const report = (await filed()).get(runId);
    return {
      byAgent: (run?.status ?? report?.fields.status ?? 'completed') === 'completed',
      report: report?.path ?? null,
    };
  }

  return Promise.all(
    actions.map(async (action) => ({
      ...action,
      // A line ticked in a list with no date counts as today's, as a sweep would have it.
      completed: action.completed ?? (action.file_path === 'completed.md' ? '' : today),
      ...(action.run ? await handOff(action.run) : { byAgent: false, report: null }),
    })),
  );
}

/** The shortest name wins, since a copy that keeps hand edits has a longer one. */
export const byRun = (reports: VaultDocument[]): Map<string | undefined, VaultDocument> =>
  new Map(reports.toSorted((a, b) => b.path.length - a.path.length).map((report) => [report.fields.run, report]));
