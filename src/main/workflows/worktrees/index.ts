export type { PlacementRequest } from './placement.ts';
