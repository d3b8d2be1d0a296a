// Records the MCP clients and their latest calls for the Settings screen. It keeps no arguments or results.

import { truncate } from '../../shared/format-text.ts';
import type { McpActivity } from '../../shared/operations/settings.ts';

export interface ClientTracker {
  /** Returns the function to call when the client disconnects. */
  recordConnection(name: string, readOnly: boolean): () => void;
  recordCall(client: string, tool: string, failed: boolean): void;
  activity(): McpActivity;
}

const MAX_ENTRIES = 20;
const MAX_NAME_CHARACTERS = 100;

export function createClientTracker(onChange: () => void): ClientTracker {
  let connections: McpActivity['clients'] = [];
  let calls: McpActivity['calls'] = [];

  return {
    recordConnection(name, readOnly) {
      const connection = { name: truncate(name, MAX_NAME_CHARACTERS), readOnly, connected: true };
      connections = [connection, ...connections.filter(({ connected }, index) => connected || index < MAX_ENTRIES)];
      onChange();
      return () => {
        connection.connected = false;
        onChange();
      };
    },
    recordCall(client, tool, failed) {
      const names = { client: truncate(client, MAX_NAME_CHARACTERS), tool: truncate(tool, MAX_NAME_CHARACTERS) };
      const call = { id: (calls[0]?.id ?? 0) + 1, time: new Date().toISOString(), ...names, failed };
      calls = [call, ...calls].slice(0, MAX_ENTRIES);
      onChange();
    },
    activity() {
      // A client may have several connections. Show its latest open one, or else its latest closed one.
      const ranked = connections.toSorted((a, b) => Number(b.connected) - Number(a.connected));
      return {
        clients: ranked.filter((connection) => connection === ranked.find(({ name }) => name === connection.name)),
        calls,
      };
    },
  };
}
