import { create } from 'zustand';
import type { DesktopBridge } from '../../../shared/contracts/page.ts';
import { createHttpTransport } from './http.ts';
import { createIpcTransport } from './ipc.ts';
import type { ConnectionState } from './transport.ts';

/** Undefined in a browser. */
export const { tarmac: desktop } = window as { tarmac?: DesktopBridge };

export const transport = desktop ? createIpcTransport(desktop) : createHttpTransport();

export const useConnection = create<{ state: ConnectionState }>()(() => ({ state: 'connecting' }));

export const isOffline = ({ state }: { state: ConnectionState }): boolean => state === 'lost' || state === 'refused';
