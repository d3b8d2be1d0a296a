import { delegationContracts } from '../../shared/operations/delegation.ts';
import { implement } from '../registry/index.ts';
import { listActionRuns } from './action-runs.ts';
import { type DelegationDeps, delegateAction, handOff, recallAction } from './hand-off.ts';
import { previewHandOff } from './preview.ts';

export const createDelegationOperations = (deps: DelegationDeps) =>
  implement(delegationContracts, {
    delegate_action: (input, { caller }) => delegateAction(deps, input, caller),
    hand_off: (input, { caller }) => handOff(deps, input, caller),
    recall_action: ({ id }) => recallAction(deps, id),
    preview_hand_off: (input, { caller }) => previewHandOff(deps.vault, deps.runs, input, caller),
    list_action_runs: ({ id }) => listActionRuns(deps.vault, deps.runs, id),
  });
