// A hand-off in a repository, and where it has got to.
import { type Core, createCore } from '../../src/main/core/index.ts';
import { openHome } from '../../src/main/platform/system/home.ts';
import { chain, IN_WORKTREE, type RepositoryBox, repositoryBox } from '../worktrees/support.ts';
import { COMPLETED, LAPTOP, PROJECT, WAITING } from './hand-off.ts';

export const PERSON = { door: 'cli' } as const;
export const FIX = 'echo fixed > login.txt';

/** A start of the app, in this process: it finishes what was left undone, does `work`, and waits for its runs. */
export async function started<T>(box: RepositoryBox, work: (core: Core) => Promise<T>): Promise<T> {
  const core = createCore({ home: openHome(box.env) });
  try {
    await core.serveQueue();
    return await work(core).finally(() => core.idle());
  } finally {
    await core.close();
  }
}

export const firstAction = async (core: Core) =>
  (await core.call('search_actions', { query: 'login' }, PERSON)).matches[0].id;

export function boxWith(...steps: (string | object)[]) {
  const box = repositoryBox();
  box.save(chain(...steps), IN_WORKTREE);
  return box;
}

export const handedOff = (box: RepositoryBox) =>
  started(box, async (core) => core.call('delegate_action', { id: await firstAction(core), workflow: 'flow' }, PERSON));

/** Where the action and its follow-up are, once for each line, and how often the report is filed and linked. */
export function standing(box: RepositoryBox) {
  const listsWith = (words: string) =>
    [LAPTOP, WAITING, COMPLETED].flatMap((list) => box.vault.read(list).split(words).slice(1).fill(list));
  return {
    action: listsWith('Fix the login redirect'),
    notes: listsWith('It loops on Safari'),
    followUp: listsWith('Review and merge'),
    reports: box.reports().length,
    links: box.vault.read(PROJECT).split('briefs/runs').length - 1,
    litter: Object.keys(box.vault.snapshot()).filter((name) => !name.endsWith('.md')),
  };
}

export const settledIn = (list: string, followUp: string[], filed = 1) => ({
  action: [list],
  notes: [list],
  followUp,
  reports: filed,
  links: filed,
  litter: [],
});
