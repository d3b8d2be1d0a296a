import type { CallToolResult } from '@modelcontextprotocol/sdk/types.js';
import { messageOf, TarmacError } from '../../shared/errors.ts';
import { findContract } from '../../shared/operations/index.ts';
import type { Home } from '../platform/system/home.ts';
import type { Call } from '../registry/index.ts';
import { dial } from './address.ts';

export interface Bridge {
  /** The app's answer, or undefined if the call is this process's to make. Rejects if a write got no answer. */
  forward(name: string, input: Record<string, unknown> | undefined, call: Call): Promise<CallToolResult | undefined>;
  /** Lets the app, if it is up, show the client as connected before its first call. */
  greet(clientName: string): void;
  close(): Promise<void>;
}

/** Sends one client's calls to the app whenever one is up, so that runs outlive the client. */
export function createBridge(home: Home, readOnly = false): Bridge {
  let link: ReturnType<typeof connect> | undefined;

  async function connect(clientName: string) {
    const socket = await dial(home);
    if (!socket) return undefined;
    const { connectToApp } = await import('./app-client.ts');
    // An app that goes away in the handshake has been asked nothing yet.
    const send = socket.destroyed
      ? undefined
      : await connectToApp(socket, clientName, readOnly).catch(() => void socket.destroy());
    return send && { socket, send };
  }

  function liveLink(clientName: string) {
    link = Promise.resolve(link).then(
      (last) => (last?.socket.writable ? last : connect(clientName)),
      () => connect(clientName),
    );
    return link;
  }

  return {
    async forward(name, input, { caller, signal }) {
      // With a vault config of its own, this client may not mean the app's vault.
      if (home.env.EXECUTION_SYSTEM_MCP_CONFIG) return undefined;
      // A commit hook may be shown an index of its own, which the app knows nothing of.
      if (home.env.GIT_INDEX_FILE && name === 'check_consistency') return undefined;
      const contract = findContract(name);
      if (contract?.access === 'person') return undefined;
      // The socket is MCP, which may not set them.
      if (caller.door === 'cli' && input?.permissions) return undefined;
      const app = await liveLink(caller.name ?? 'tarmac');
      return app?.send(name, input, signal).catch((error) => {
        // Arguments that are nested too deeply to be sent are left for this process to refuse.
        if (contract?.effect === 'read' || error instanceof RangeError) return undefined;
        throw new TarmacError(
          'unavailable',
          `The Tarmac app stopped before it answered (${messageOf(error)}). Check whether the change was made before trying again.`,
        );
      });
    },
    greet(clientName) {
      // A run's agent was not set up by the user.
      if (!home.env.TARMAC_RUN_ID) liveLink(clientName).catch(() => {});
    },
    async close() {
      (await link?.catch(() => undefined))?.socket.destroy();
    },
  };
}
