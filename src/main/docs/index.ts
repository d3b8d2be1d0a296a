// Each group of tools loads at its first call, so that reading a changelog loads no parser.
import type { Contract } from '../../shared/contracts/contract.ts';
import { docsContractGroups } from '../../shared/operations/docs.ts';
import { lazy } from '../platform/async/lazy.ts';
import type { Operation } from '../registry/index.ts';
import type { Surroundings, Tool } from './tool.ts';

export type { PlanProgress } from './overview.ts';

const GROUPS: Record<keyof typeof docsContractGroups, () => Promise<{ tools: Tool[] }>> = {
  documents: () => import('./documents/tools.ts'),
  changelog: () => import('./changelog/tools.ts'),
  standards: () => import('./standards/tools.ts'),
  plans: () => import('./plans/tools.ts'),
  inventories: () => import('./inventories/tools.ts'),
};

export const docsOperations = (surroundings: Surroundings): Operation[] =>
  Object.entries(GROUPS).flatMap(([group, load]) => {
    const operations = lazy(async () => (await load()).tools.map((tool) => tool(surroundings)));
    return docsContractGroups[group as keyof typeof GROUPS].map(
      (contract: Contract): Operation => ({
        contract,
        run: async (input, call) => (await operations()).find((each) => each.contract === contract)?.run(input, call),
      }),
    );
  });

/** The same operations, for the app. */
export const docsOperationsInChild = async (surroundings: Surroundings): Promise<Operation[]> =>
  (await import('./tool-process/client.ts')).docsOperationsInChild(surroundings);

const overview = () => import('./overview.ts');

/** A repository's name, version and description. Like those below, it takes the absolute path of a folder. */
export const repositorySummary = async (folder: string) => (await overview()).summary(folder);

/** Newest first, and none without a changelog. A broken changelog throws. */
export const latestChanges = async (folder: string, count = 5) => (await overview()).latestChanges(folder, count);

/** Every plan, by feature; or the plan of `feature` alone, which then throws if it is missing or broken. */
export const repositoryPlans = async (folder: string, feature?: string) => (await overview()).plans(folder, feature);

/** Each document that there is a template for, and when it was last saved. */
export const repositoryDocuments = async (folder: string) => (await overview()).documents(folder);

export const latestAudit = async (folder: string) => (await overview()).audit(folder);
