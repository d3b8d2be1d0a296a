import type { Home } from '../platform/home.ts';
import type { Operation } from '../registry/index.ts';

export const agentOperations = (_home: Home): Operation[] => [];
