import { create } from 'zustand';
import type { Action } from '../../shared/vault/action.ts';

/** Kept outside the lists, because handing off or recalling an action removes the row that asked. */
export const useSheet = create<{ handOff?: Action; recall?: Action }>()(() => ({}));

export const openHandOff = (action: Action) => useSheet.setState({ handOff: action }, true);
export const askToRecall = (action: Action) => useSheet.setState({ recall: action }, true);
export const closeSheet = () => useSheet.setState({}, true);
