import { DEFAULT_PREFERENCES, type Preferences, preferencesSchema } from '../../../shared/preferences.ts';
import type { Home } from '../system/home.ts';
import { readOwnConfig } from './config.ts';

/** A bad value reads as the default, so that the app still opens. `configProblems` reports it. */
export function readPreferences(home: Home): Preferences {
  const config = readOwnConfig(home) ?? {};
  const valid = Object.entries(preferencesSchema.shape).filter(
    ([key, schema]) => schema.safeParse(config[key]).success,
  );
  return { ...DEFAULT_PREFERENCES, ...Object.fromEntries(valid.map(([key]) => [key, config[key]])) };
}
