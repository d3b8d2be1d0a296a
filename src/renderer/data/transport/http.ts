import type { ChangeTopic } from '../../../shared/changes.ts';
import { ENDPOINTS, PAGE_HEADER } from '../../../shared/contracts/page.ts';
import type { Transport, TransportEvents } from './transport.ts';

const RETRY_MS = 1000;
const UNAUTHORIZED = 401;

// Read each time: after a restart, opening the new link in one tab brings every other back.
const readToken = () => localStorage.getItem('token') ?? '';

/** Takes the token out of the address, so that a copied link or a shared screen does not give it away. */
function storeTokenFromUrl(): void {
  const token = new URLSearchParams(location.search).get('token');
  if (!token) return;
  localStorage.setItem('token', token);
  history.replaceState(null, '', location.pathname + location.hash);
}

export function createHttpTransport(): Transport {
  storeTokenFromUrl();
  const pageId = crypto.randomUUID();
  const headers = () => ({ Authorization: `Bearer ${readToken()}`, [PAGE_HEADER]: pageId });

  /** Resolves, or rejects, when the connection is over. */
  async function listen({ onLive, onChange }: TransportEvents): Promise<'lost' | 'refused'> {
    // A WebSocket never tells why it failed, so this request goes first.
    const response = await fetch(ENDPOINTS.about, { headers: headers() });
    if (!response.ok) return response.status === UNAUTHORIZED ? 'refused' : 'lost';
    const about = await response.json();
    const socket = new WebSocket(`ws://${location.host}${ENDPOINTS.changes}?token=${readToken()}`);
    socket.onopen = () => onLive(about);
    socket.onmessage = ({ data }) => onChange(data as ChangeTopic);
    return new Promise((resolve) => socket.addEventListener('close', () => resolve('lost')));
  }

  async function stayConnected(events: TransportEvents): Promise<void> {
    events.onDown(await listen(events).catch(() => 'lost' as const));
    setTimeout(stayConnected, RETRY_MS, events);
  }

  return {
    async call(name, input) {
      const request = { method: 'POST', headers: headers(), body: JSON.stringify(input) };
      const response = await fetch(`${ENDPOINTS.call}/${name}`, request);
      if (response.status === UNAUTHORIZED) throw new Error('The token was refused');
      return response.json();
    },
    connect: (events) => void stayConnected(events),
  };
}
