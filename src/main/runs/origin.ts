import type { Caller } from '../registry/index.ts';

/** Who a run says started it. */
export const startedBy = ({ door, name }: Caller): string =>
  door === 'mcp' ? name?.slice(0, 100) || 'an MCP client' : 'person';
