// State that the desktop app keeps between launches. It is only a convenience, so failures are logged and not thrown.
import { z } from 'zod';
import { readConfigFile } from '../../platform/config/config.ts';
import { writeAtomically } from '../../platform/files/atomic-file.ts';
import type { Home } from '../../platform/system/home.ts';

const stateSchema = z.object({
  bounds: z.object({ x: z.int(), y: z.int(), width: z.int(), height: z.int() }).optional(),
  maximized: z.boolean().optional(),
  /** The day of the last morning brief. */
  briefedOn: z.string().optional(),
});

type State = z.infer<typeof stateSchema>;

export interface SavedState {
  get(): State;
  update(changes: State): void;
}

export function openSavedState(home: Home): SavedState {
  const file = home.path('window', 'state.json');
  let state: State = {};
  try {
    state = stateSchema.parse(readConfigFile(file) ?? {});
  } catch (error) {
    console.error(error);
  }
  return {
    get: () => state,
    update(changes) {
      state = { ...state, ...changes };
      writeAtomically(file, JSON.stringify(state)).catch(console.error);
    },
  };
}
