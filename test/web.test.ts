import { once } from 'node:events';
import http from 'node:http';
import net from 'node:net';
import { text } from 'node:stream/consumers';
import { expect, onTestFinished, test } from 'vitest';
import { WebSocket } from 'ws';
import { MAX_MESSAGE_BYTES } from '../src/shared/limits.ts';
import { kill, sandbox } from './support/sandbox.ts';

const PHONE = '00k-next-actions/contexts/@phone.md';

async function startServer() {
  const box = sandbox();
  box.vault.write({ [PHONE]: '- [ ] Book the hall @phone\n' });
  const { child, url } = await box.serve();
  const { origin, host, searchParams } = new URL(url);
  const token = searchParams.get('token')!;

  /** Not `fetch`, which will not send a Host header of our choosing, and tidies the path. */
  async function request(path: string, headers: http.OutgoingHttpHeaders = {}, body?: string) {
    const sent = http.request(origin, { path, headers, method: body === undefined ? 'GET' : 'POST' });
    const [response] = await once(sent.on('error', () => {}).end(body), 'response');
    return { status: response.statusCode, headers: response.headers, body: await text(response) };
  }
  const post = (name: string, body: string, headers = {}) =>
    request(`/api/call/${name}`, { authorization: `Bearer ${token}`, ...headers }, body);
  const call = async (name: string, input = {}, headers = {}) =>
    JSON.parse((await post(name, JSON.stringify(input), headers)).body);

  function changes(given = token, options = {}) {
    const socket = new WebSocket(`ws://${host}/api/changes?token=${given}`, options);
    onTestFinished(() => socket.on('error', () => {}).terminate());
    return socket;
  }
  return { box, child, url, origin, token, request, post, call, changes };
}

test('without the token no data is served or changed', async () => {
  const { box, request, changes, token } = await startServer();
  const before = box.vault.snapshot();
  for (const headers of [{}, { authorization: 'Bearer ' }, { authorization: `Bearer ${token.slice(1)}` }]) {
    expect((await request('/api/about', headers)).status).toBe(401);
    expect((await request('/api/call/list_actions', headers, '{}')).status).toBe(401);
    expect((await request('/api/call/capture', headers, '{"text": "Slip in"}')).status).toBe(401);
  }
  await expect(once(changes('wrong'), 'open')).rejects.toThrow('401');
  expect(box.vault.snapshot()).toEqual(before);
});

test('a foreign Host or Origin is refused, even with the token', async () => {
  const { request, post, changes, origin, token } = await startServer();
  for (const host of ['elsewhere.example', '127.0.0.1.elsewhere.example', 'localhost.elsewhere.example:80']) {
    expect((await request('/', { host })).status).toBe(403);
    expect((await post('list_actions', '{}', { host })).status).toBe(403);
  }
  for (const foreign of ['https://elsewhere.example', 'http://127.0.0.1:1', 'null']) {
    expect((await post('list_actions', '{}', { origin: foreign })).status).toBe(403);
    await expect(once(changes(token, { origin: foreign }), 'open')).rejects.toThrow('403');
  }
  expect((await post('list_actions', '{}', { origin })).status).toBe(200);
  const tunnelled = { host: 'localhost:9000', origin: 'http://localhost:9000' };
  expect((await post('list_actions', '{}', tunnelled)).status).toBe(200);
});

test('the page carries a strict policy, and nothing outside its folder is served', async () => {
  const { request } = await startServer();
  const { status, headers } = await request('/');
  expect(status).toBe(200);
  expect(headers['content-security-policy']).toMatch(/^default-src 'none'; script-src 'self';.*frame-ancestors 'none'/);
  expect(headers['content-security-policy']).not.toContain('unsafe');
  for (const path of ['/../../package.json', '/%2e%2e/%2e%2e/package.json', '/..%2f..%2fpackage.json']) {
    expect((await request(path)).status).toBeOneOf([400, 404]);
  }
});

test('a bad call gets a reason, and the door stays open', async () => {
  const { post, call } = await startServer();
  expect(await post('capture', '{')).toMatchObject({ status: 400, body: expect.stringContaining('must be JSON') });
  const tooLarge = await post('capture', '', { 'content-length': MAX_MESSAGE_BYTES + 1, connection: 'close' });
  expect(tooLarge).toMatchObject({ status: 413, body: expect.stringContaining('16 MB') });
  expect(await call('no_such_tool')).toMatchObject({ ok: false, error: { code: 'not_found' } });
  expect(await call('capture')).toMatchObject({ ok: false, error: { code: 'invalid_input' } });
  expect(await call('vault_status')).toMatchObject({ ok: true, value: { ready: true } });
});

test('each page undoes only its own changes', async () => {
  const { box, call } = await startServer();
  const [first, second] = [{ 'tarmac-page': 'first' }, { 'tarmac-page': 'second' }];
  await call('add_action', { text: 'Ring the band', context: '@phone' }, first);
  expect(await call('undo', {}, second)).toMatchObject({ ok: false });
  expect(box.vault.read(PHONE)).toContain('Ring the band');
  expect(await call('undo', {}, first)).toMatchObject({ ok: true });
  expect(box.vault.read(PHONE)).toBe('- [ ] Book the hall @phone\n');
});

test('an edit to a file reaches every open page', async () => {
  const { box, changes } = await startServer();
  const sockets = Array.from({ length: 10 }, () => changes());
  await Promise.all(sockets.map((socket) => once(socket, 'open')));
  const heard = sockets.map(
    (socket) => new Promise((resolve) => socket.on('message', (topic) => `${topic}` === 'vault' && resolve(true))),
  );
  box.vault.write({ [PHONE]: '- [ ] Ring the band @phone\n' });
  expect(await Promise.all(heard)).toHaveLength(10);
});

test('a second app on the same home says where the first is', async () => {
  const { box, url } = await startServer();
  const { code, stderr } = await box.cli(['serve', '--port', '0']);
  expect(code).toBe(2);
  expect(stderr).toContain(`already running for ${box.home.root}: ${url}`);
});

test('a port that is in use, or is no port, is named, and the home stays free', async () => {
  const box = sandbox();
  const holder = net.createServer().listen(0, '127.0.0.1');
  onTestFinished(() => void holder.close());
  await once(holder, 'listening');
  const { port } = holder.address() as net.AddressInfo;

  expect(await box.cli(['serve', '--port', `${port}`])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining(`Port ${port} is in use`),
  });
  expect((await box.cli(['serve', '--port', '70000'])).stderr).toContain('from 0 to 65535');
  expect((await box.serve()).url).toContain('token=');
});

test.each(['SIGINT', 'SIGTERM'] as const)('%s ends it cleanly, with a page still connected', async (signal) => {
  const { box, child, changes } = await startServer();
  await once(changes(), 'open');
  await kill(child, signal);
  expect(child.exitCode).toBe(0);
  expect(box.home.exists('mcp.sock')).toBe(false);
});
