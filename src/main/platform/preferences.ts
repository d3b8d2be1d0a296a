import { type Preferences, preferencesSchema, USUAL_PREFERENCES } from '../../shared/preferences.ts';
import { readOwnConfig } from './config.ts';
import type { Home } from './home.ts';

/** A bad value reads as the usual one, so that the app still opens. `configProblems` reports it. */
export function readPreferences(home: Home): Preferences {
  const config = readOwnConfig(home) ?? {};
  const sound = Object.entries(preferencesSchema.shape).filter(
    ([key, schema]) => schema.safeParse(config[key]).success,
  );
  return { ...USUAL_PREFERENCES, ...Object.fromEntries(sound.map(([key]) => [key, config[key]])) };
}
