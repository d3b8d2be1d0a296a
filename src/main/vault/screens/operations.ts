import { editVault, mirrorVault, redo } from '../../../shared/operations/vault/screens.ts';
import { configFile, readConfigFile } from '../../platform/config.ts';
import { implement, type Operation } from '../../registry/index.ts';
import type { History } from '../history.ts';
import type { Store } from '../store.ts';

const USUAL_REVIEW_DAYS = 7;

function reviewDays({ options }: Store): number {
  const days = readConfigFile(configFile(options.home))?.review_interval_days;
  return typeof days === 'number' && days >= 1 ? days : USUAL_REVIEW_DAYS;
}

/** Only the app calls these, so no other command pays for loading them. */
export const screenOperations = (store: Store, history: History): Operation[] => [
  implement(mirrorVault, async ({ known }) => {
    const { mirror } = await import('./mirror.ts');
    return store.read((view) => ({ ...mirror(view, known), reviewDays: reviewDays(store) }));
  }),
  implement(editVault, async ({ steps, description, place }, { caller }) => {
    const { planSteps } = await import('./steps.ts');
    return history.edit(caller, (edit) => planSteps(edit, steps, description), place);
  }),
  implement(redo, (_, { caller }) => history.redo(caller)),
];
