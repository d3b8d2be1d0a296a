// The limits of the HTTP door.
import { once } from 'node:events';
import readline from 'node:readline';
import { Readable } from 'node:stream';
import WebSocket from 'ws';

const MB = 2 ** 20;

async function serve(user) {
  const [line] = await once(readline.createInterface(user.start(['serve', '--port', '0']).stdout), 'line');
  const { origin, search } = new URL(line.match(/http:\S+/)[0]);
  async function post(name, body, headers) {
    const response = await fetch(`${origin}/api/call/${name}${search}`, {
      method: 'POST',
      body,
      headers,
      duplex: 'half',
    });
    const text = await response.text();
    return { ok: response.ok && JSON.parse(text).ok, text: `${response.status} ${text}` };
  }
  return { post, changes: `${origin}/api/changes${search}` };
}

const posting = (body, headers) => async (user) => (await serve(user)).post('list_areas', body(), headers);
const padded = (bytes) => `{"padding":"${'x'.repeat(bytes)}"}`;
const inPieces = (text) => Readable.from(text.match(/.{1,1000}/g).map((piece) => Buffer.from(piece)));

const nested = (levels) => `{"padding":${'['.repeat(levels)}${']'.repeat(levels)}}`;
/** The costliest JSON of a given size that is not refused for its depth. */
const crumbs = (bytes) => `{"padding":[${'[],'.repeat(bytes / 3)}0]}`;

const request = (shape, body) => ({
  name: `web: a request of 16 MB, ${shape}`,
  below: posting(() => body(15 * MB)),
  past: posting(() => body(17 * MB)),
  refusal: /^413 .*16 MB/,
});

/** The page sends nothing on its socket. The app must still answer after one that sends too much is closed. */
const sending = (bytes) => async (user) => {
  const { post, changes } = await serve(user);
  const socket = new WebSocket(changes);
  await once(socket, 'open');
  socket.send('x'.repeat(bytes));
  socket.close(1000);
  const [code] = await once(socket, 'close');
  const { ok } = await post('list_areas', '{}');
  return { ok: ok && code === 1000, text: ok ? `closed with ${code}` : 'no answer' };
};

const undoingAfter = (others) => async (user) => {
  const { post } = await serve(user);
  const asPage = (page, name, input = {}) => post(name, JSON.stringify(input), { 'Tarmac-Page': page });
  await asPage('first', 'edit_vault', { description: 'Captured', steps: [{ do: 'capture', text: 'A thought' }] });
  for (let page = 0; page < others; page++) await asPage(page, 'list_areas');
  return asPage('first', 'undo');
};

export default [
  request('one text', padded),
  request('of no stated length', (bytes) => inPieces(padded(bytes))),
  {
    name: 'web: arguments 256 levels deep',
    below: posting(() => nested(250)),
    past: posting(() => nested(1_000_000)),
    refusal: /256 levels/,
  },
  request('of tiny lists', crumbs),
  {
    name: 'web: headers of 16 kB',
    below: posting(() => '{}', { 'Tarmac-Page': 'x'.repeat(15_000) }),
    past: posting(() => '{}', { 'Tarmac-Page': 'x'.repeat(17_000) }),
    refusal: /^431/,
  },
  {
    name: 'web: a message of 1 kB on the socket',
    below: sending(1000),
    past: sending(MB),
    refusal: /closed with 1009/,
  },
  { name: 'web: undo in 100 tabs', below: undoingAfter(99), past: undoingAfter(100), refusal: /nothing to undo/i },
];
