// Reports a bad config or store, and lets a person deal with it. The lists need neither, so the app opens regardless.

import { pluralize } from '../shared/format-text.ts';
import type { Ask } from '../shared/operations/index.ts';
import * as contracts from '../shared/operations/recovery.ts';
import { implement, type Operation } from './registry/index.ts';
import type { ConfiguredStore } from './workflows/index.ts';

/** The text of each action that waits for one of these runs. */
async function waitingFor(ask: Ask, runIds: string[]): Promise<string[]> {
  const lost = new Set(runIds);
  const { groups } = await ask('list_actions', { group_by: 'flat', include_states: ['waiting'] });
  return groups
    .flatMap((group) => ('actions' in group ? group.actions : []))
    .filter(({ run }) => run && lost.has(run))
    .map(({ text }) => text);
}

async function missingStore(store: ConfiguredStore, ask: Ask): Promise<contracts.StoreProblem | undefined> {
  const leftovers = await store.findLeftovers();
  if (!leftovers) return undefined;
  const { path, worktrees, runIds } = leftovers;
  // A vault that cannot be read has a report of its own, and may still hold such actions.
  const waiting = await waitingFor(ask, runIds).catch(() => undefined);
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
  configProblems(): Promise<contracts.ConfigProblem[]>;
  ask: Ask;
}

export function recoveryOperations({ store, configProblems, ask }: RecoveryDeps): Operation[] {
  return [
    implement(contracts.checkConfig, async () => ({ problems: await configProblems() })),
    implement(contracts.checkStore, async ({ read_all_runs }) => {
      const configured = await store();
      return {
        problem: (await configured.findProblem(read_all_runs)) ?? (await missingStore(configured, ask)) ?? null,
      };
    }),
    implement(contracts.setStoreAside, async () => ({ keptAs: await (await store()).setAside() })),
    implement(contracts.dismissMissingStore, async () => {
      (await store()).forgetLeftovers();
      return {};
    }),
  ];
}
