import type { Clock } from '../platform/clock.ts';
import type { Home } from '../platform/home.ts';
import type { Operation } from '../registry/index.ts';

export const docsOperations = (_deps: { home: Home; clock: Clock }): Operation[] => [];
