import { SCHEDULE } from '../../shared/run/starters.ts';
import type { Caller } from '../registry/index.ts';

/** A client chooses its own name, and must not pass for one of these. */
const OUR_WORDS = ['person', SCHEDULE, 'library'];

/** Who a run says started it. */
export function startedBy({ door, name }: Caller): string {
  if (door !== 'mcp') return 'person';
  const shown = name?.slice(0, 100) || 'an MCP client';
  return OUR_WORDS.includes(shown) ? `${shown} (MCP)` : shown;
}
