import { create } from 'zustand';
import type { Action } from '../../shared/vault/action.ts';
import { keepPlace } from '../ui/rows.ts';

/** Kept outside the lists, because handing off or recalling an action removes the row that asked. */
export const useSheet = create<{ handOff?: Action; recall?: Action; returnToList?(): void }>()(() => ({}));

export const openHandOff = (action: Action) => useSheet.setState({ handOff: action, returnToList: keepPlace() }, true);
export const askToRecall = (action: Action) => useSheet.setState({ recall: action, returnToList: keepPlace() }, true);

export function closeSheet(): void {
  useSheet.getState().returnToList?.();
  useSheet.setState({}, true);
}
