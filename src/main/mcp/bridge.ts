import type { CallToolResult } from '@modelcontextprotocol/sdk/types.js';
import { hasPersonOnlyArgument, isOpenToAgents } from '../../shared/contracts/contract.ts';
import { messageOf, TarmacError } from '../../shared/errors.ts';
import { findContract } from '../../shared/operations/index.ts';
import type { Home } from '../platform/system/home.ts';
import type { Call } from '../registry/index.ts';
import { connectToApp } from './app-client.ts';
import { connectToSocket } from './socket-address.ts';

export interface McpBridge {
  /**
   * Resolves to the app's result, or to undefined if this process must make the call. Rejects if a write got no answer.
   */
  forward(name: string, input: Record<string, unknown> | undefined, call: Call): Promise<CallToolResult | undefined>;
  /** Connects early, so that the app can list the client before its first call. */
  preconnect(clientName: string): void;
  close(): Promise<void>;
}

/** Sends one client's calls to the app whenever one is up, so that runs outlive the client. */
export function createBridge(home: Home, readOnly = false): McpBridge {
  let connection: ReturnType<typeof connect> | undefined;

  async function connect(clientName: string) {
    const socket = await connectToSocket(home);
    if (!socket) return undefined;
    // If the app quits during the handshake, nothing has been sent yet, so the call can safely run here.
    const send = socket.destroyed
      ? undefined
      : await connectToApp(socket, clientName, readOnly).catch(() => void socket.destroy());
    return send && { socket, send };
  }

  function ensureConnected(clientName: string) {
    connection = Promise.resolve(connection).then(
      (previous) => (previous?.socket.writable ? previous : connect(clientName)),
      () => connect(clientName),
    );
    return connection;
  }

  return {
    async forward(name, input, { caller, signal }) {
      // With a vault config of its own, this client may not mean the app's vault.
      if (home.env.EXECUTION_SYSTEM_MCP_CONFIG) return undefined;
      // A commit hook may use a temporary git index, which the app knows nothing about.
      if (home.env.GIT_INDEX_FILE && name === 'check_consistency') return undefined;
      const contract = findContract(name);
      // The socket speaks MCP, so the app would refuse what an agent may not do.
      if (contract && !isOpenToAgents(contract)) return undefined;
      if (contract && caller.door === 'cli' && hasPersonOnlyArgument(contract, input)) return undefined;
      const app = await ensureConnected(caller.name ?? 'tarmac');
      return app?.send(name, input, signal).catch((error) => {
        // Arguments that are nested too deeply to be sent are left for this process to refuse.
        if (contract?.effect === 'read' || error instanceof RangeError) return undefined;
        throw new TarmacError(
          'unavailable',
          `The Tarmac app stopped before it answered (${messageOf(error)}). Check whether the change was made before trying again.`,
        );
      });
    },
    preconnect(clientName) {
      // Settings lists the clients that the user set up, and a run's agent is not one of them.
      if (!home.env.TARMAC_RUN_ID) ensureConnected(clientName).catch(() => {});
    },
    async close() {
      (await connection?.catch(() => undefined))?.socket.destroy();
    },
  };
}
