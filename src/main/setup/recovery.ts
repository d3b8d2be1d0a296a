// Reports a bad config or store, and lets a person deal with it. The lists need neither, so the app opens regardless.

import { pluralize } from '../../shared/format-text.ts';
import type { Ask } from '../../shared/operations/index.ts';
import { type ConfigProblem, recoveryContracts, type StoreProblem } from '../../shared/operations/recovery.ts';
import { implement } from '../registry/index.ts';
import type { ConfiguredStore } from '../workflows/store/index.ts';

/** The text of each action that waits for one of these runs. */
async function listWaitingActions(ask: Ask, runIds: string[]): Promise<string[]> {
  const lost = new Set(runIds);
  const { groups } = await ask('list_actions', { group_by: 'flat', include_states: ['waiting'] });
  return groups
    .flatMap((group) => ('actions' in group ? group.actions : []))
    .filter(({ run }) => run && lost.has(run))
    .map(({ text }) => text);
}

async function findMissingStore(store: ConfiguredStore, ask: Ask): Promise<StoreProblem | undefined> {
  const leftovers = await store.findLeftovers();
  if (!leftovers) return undefined;
  const { path, worktrees, runIds } = leftovers;
  // A vault that cannot be read has a report of its own, and may still hold such actions.
  const waiting = await listWaitingActions(ask, runIds).catch(() => undefined);
  const handOffs = waiting ?? [];
  const left = [
    ...(worktrees.length > 0 ? [pluralize(worktrees.length, 'worktree')] : []),
    ...(handOffs.length > 0 ? [pluralize(handOffs.length, 'waiting action')] : []),
  ];
  if (left.length === 0) {
    if (waiting) store.forgetLeftovers();
    return undefined;
  }
  const message = `The run store ${path} went missing or was set aside, and a new one was started. The earlier runs left ${left.join(' and ')}.`;
  return { kind: 'missing', message, worktrees, handOffs };
}

interface RecoveryDeps {
  store(): Promise<ConfiguredStore>;
  configProblems(): Promise<ConfigProblem[]>;
  ask: Ask;
}

export function createRecoveryOperations({ store, configProblems, ask }: RecoveryDeps) {
  return implement(recoveryContracts, {
    check_config: async () => ({ problems: await configProblems() }),
    check_store: async ({ read_all_runs }) => {
      const configured = await store();
      return {
        problem: (await configured.findProblem(read_all_runs)) ?? (await findMissingStore(configured, ask)) ?? null,
      };
    },
    set_store_aside: async () => ({ keptAs: await (await store()).setAside() }),
    dismiss_missing_store: async () => {
      (await store()).forgetLeftovers();
      return {};
    },
  });
}
