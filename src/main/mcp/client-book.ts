// Who has reached the app over MCP since it started, for Settings. It keeps no argument and no result.

import { truncate } from '../../shared/format-text.ts';
import type { McpActivity } from '../../shared/operations/settings.ts';

export interface ClientBook {
  /** Returns the function to call when the client has gone. */
  arrive(name: string, readOnly: boolean): () => void;
  noteCall(client: string, tool: string, failed: boolean): void;
  activity(): McpActivity;
}

const MOST_KEPT = 20;
const LONGEST_NAME = 100;

export function createClientBook(onChange: () => void): ClientBook {
  let visits: McpActivity['clients'] = [];
  let calls: McpActivity['calls'] = [];

  return {
    arrive(name, readOnly) {
      const visit = { name: truncate(name, LONGEST_NAME), readOnly, connected: true };
      visits = [visit, ...visits.filter(({ connected }, index) => connected || index < MOST_KEPT)];
      onChange();
      return () => {
        visit.connected = false;
        onChange();
      };
    },
    noteCall(client, tool, failed) {
      const names = { client: truncate(client, LONGEST_NAME), tool: truncate(tool, LONGEST_NAME) };
      const call = { id: (calls[0]?.id ?? 0) + 1, time: new Date().toISOString(), ...names, failed };
      calls = [call, ...calls].slice(0, MOST_KEPT);
      onChange();
    },
    activity() {
      // A client may have several connections. It is shown by its latest, a live one first.
      const ranked = visits.toSorted((a, b) => Number(b.connected) - Number(a.connected));
      return { clients: ranked.filter((visit) => visit === ranked.find(({ name }) => name === visit.name)), calls };
    },
  };
}
