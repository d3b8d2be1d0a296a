import { create } from 'zustand';
import type { About, Bridge } from '../../shared/page.ts';
import { httpTransport } from './http.ts';
import { ipcTransport } from './ipc.ts';
import type { ConnectionState } from './transport.ts';

const { tarmac: bridge } = window as { tarmac?: Bridge };

export const transport = bridge ? ipcTransport(bridge) : httpTransport();

export const useConnection = create<{ state: ConnectionState; about?: About }>()(() => ({ state: 'connecting' }));
