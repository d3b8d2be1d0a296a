import { SCHEDULE } from '../../shared/run/starters.ts';
import type { Caller } from '../registry/index.ts';

/** A client chooses its own name, and must not pass for one of these. */
const RESERVED_NAMES = ['person', SCHEDULE, 'library'];

/** The `startedBy` of a run that this caller starts. */
export function getStarterName({ door, name }: Caller): string {
  if (door !== 'mcp') return 'person';
  const shown = name?.slice(0, 100) || 'an MCP client';
  return RESERVED_NAMES.includes(shown) ? `${shown} (MCP)` : shown;
}
