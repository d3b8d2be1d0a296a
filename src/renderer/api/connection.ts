import { create } from 'zustand';
import type { About, Bridge } from '../../shared/contracts/page.ts';
import { httpTransport } from './http.ts';
import { ipcTransport } from './ipc.ts';
import type { ConnectionState } from './transport.ts';

/** Undefined in a browser. */
export const { tarmac: desktop } = window as { tarmac?: Bridge };

export const transport = desktop ? ipcTransport(desktop) : httpTransport();

interface Connection {
  state: ConnectionState;
  about?: About;
  /** Why the vault that was on screen can no longer be read. */
  vaultLost?: string;
}

export const useConnection = create<Connection>()(() => ({ state: 'connecting' }));

export const isOffline = ({ state }: Connection): boolean => state === 'lost' || state === 'refused';

/** Whether the vault is out of reach, for either reason. */
export const isCutOff = (connection: Connection): boolean =>
  isOffline(connection) || connection.vaultLost !== undefined;
