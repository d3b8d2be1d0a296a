// What the shell keeps from one start to the next. None of it is worth an error.
import { z } from 'zod';
import { readConfigFile } from '../platform/config/config.ts';
import { writeAtomically } from '../platform/files/atomic-file.ts';
import type { Home } from '../platform/system/home.ts';

const memorySchema = z.object({
  bounds: z.object({ x: z.int(), y: z.int(), width: z.int(), height: z.int() }).optional(),
  maximized: z.boolean().optional(),
  /** The day of the last morning brief. */
  briefedOn: z.string().optional(),
});

type Remembered = z.infer<typeof memorySchema>;

export interface Memory {
  recall(): Remembered;
  keep(changes: Remembered): void;
}

export function openMemory(home: Home): Memory {
  const file = home.path('window', 'state.json');
  let remembered: Remembered = {};
  try {
    remembered = memorySchema.parse(readConfigFile(file) ?? {});
  } catch (error) {
    console.error(error);
  }
  return {
    recall: () => remembered,
    keep(changes) {
      remembered = { ...remembered, ...changes };
      writeAtomically(file, JSON.stringify(remembered)).catch(console.error);
    },
  };
}
